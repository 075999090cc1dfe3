#pragma once

#include "import/Locating.h"

#include <memory>
#include <unordered_map>

namespace basquin::importing {

// Something that a call took from an earlier response.
struct Link {
    const Call* source = nullptr;
    Location location;
    std::string name; // to call the capture by
};

// What a call owes to earlier ones. A capture's part holds the index of its link.
struct Trace {
    std::vector<Link> links;
    std::map<const Field*, Template> values;
    std::optional<size_t> form; // the link that brings a form's fields
    std::set<const Field*> inForm;
    std::optional<size_t> target; // the link that brings the whole target
    const Call* formPage = nullptr; // also when nothing is taken from it
};

// Finds the responses that sent values came from. The calls are in order of time, and outlive it.
class Tracer {
public:
    explicit Tracer(const std::vector<Call>& calls);

    const Trace& traceOf(const Call& call);
    // Its response is searched however long ago it came.
    void setLogin(const Call* login) { m_login = login; }
    std::shared_ptr<const Page> pageOf(const Call& call);

private:
    // Those with a response that came before the call, the latest first, within the budget.
    std::vector<const Call*> recentBefore(const Call& call);
    void traceForm(const Call& call, const std::vector<const Call*>& recent, Trace& trace);
    void traceTarget(const Call& call, const std::vector<const Call*>& recent, Trace& trace);
    void traceField(const Field& field, const std::vector<const Call*>& recent, Trace& trace);
    std::optional<Link> findSource(const Field& field, std::string_view value, const std::vector<const Call*>& recent);
    std::optional<Location> locate(const Field& field, std::string_view value, const Call& source);

    std::vector<const Call*> m_answered;
    std::unordered_map<std::string_view, const Call*> m_firstSender;
    std::map<const Call*, Trace> m_traces;
    std::map<const Call*, std::shared_ptr<const Page>> m_pages;
    const Call* m_login = nullptr;
    size_t m_bytesToSearch = size_t{2} << 30;
};

} // namespace basquin::importing
