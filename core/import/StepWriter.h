#pragma once

#include "import/DraftRules.h"
#include "import/RecordedSecrets.h"
#include "import/RouteFolding.h"
#include "import/ValueTracer.h"

namespace basquin::importing {

// One call as grammar text.
struct StepText {
    std::string request;
    std::vector<std::string> headers; // "Name: value"
    std::vector<std::string> directives;
};

// Writes calls with rules, captures and environment variables in place of their values.
class StepWriter {
public:
    enum class Values { Recorded, Known, Wide };

    StepWriter(const std::vector<Route>& routes, const RecordedSecrets& secrets, DraftRules& rules);

    // `captureNames` go with the trace's links.
    StepText write(const Call& call, const Trace& trace, const std::vector<std::string>& captureNames, Values values);
    const Route& routeOf(const Call& call) const { return *m_routes.at(&call); }
    // Literal parts are as they go on the wire.
    std::string spell(const Template& parts);

private:
    Template valueOf(const Call& call, const Field& field, const Trace& trace, Values values);
    std::optional<size_t> ruleOf(const Call& call, const Field& field);
    std::vector<std::string> valuesOf(const Route& route, size_t field) const;

    const RecordedSecrets& m_secrets;
    DraftRules& m_rules;
    std::unordered_map<const Call*, const Route*> m_routes;
    std::map<const Route*, std::map<size_t, size_t>> m_routeRules; // by the field's index
};

// The last word of its path that does not vary.
std::string subjectOf(const Call& call);

} // namespace basquin::importing
