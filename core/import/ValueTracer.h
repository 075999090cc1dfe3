#pragma once

#include "import/CaptureLocator.h"

#include <memory>
#include <unordered_map>

namespace basquin::importing {

// The earlier response that a sent value came from, and how to capture it.
struct ValueSource {
    const Call* source = nullptr;
    CaptureLocation location;
    std::string name; // for the capture
};

// The values that a call took from earlier responses. A capture's part holds an index into `links`.
struct Trace {
    std::vector<ValueSource> links;
    std::map<const Field*, Template> values;
    std::optional<size_t> form; // the link that brings a form's fields
    std::set<const Field*> inForm;
    std::optional<size_t> target; // the link that brings the whole target
    std::vector<const Call*> after; // those that it needs without taking a value
    const Call* formPage = nullptr; // also when nothing is taken from it
};

// Finds the responses that sent values came from. The calls are in order of time, and outlive it.
class ValueTracer {
public:
    explicit ValueTracer(const std::vector<Call>& calls);

    const Trace& traceOf(const Call& call);
    // The login's response is always searched, however old it is.
    void setLogin(const Call* login) { m_login = login; }
    std::shared_ptr<const Page> pageOf(const Call& call);

private:
    // The earlier calls that have a response, latest first, up to a limit in bytes.
    std::vector<const Call*> recentBefore(const Call& call);
    void takeKnownSources(const Call& call, Trace& trace) const;
    void traceForm(const Call& call, const std::vector<const Call*>& recent, Trace& trace);
    void traceTarget(const Call& call, const std::vector<const Call*>& recent, Trace& trace);
    void traceField(const Field& field, const std::vector<const Call*>& recent, Trace& trace);
    std::optional<ValueSource> findSource(const Field& field, std::string_view value,
                                          const std::vector<const Call*>& recent);
    std::optional<CaptureLocation> locate(const Field& field, std::string_view value, const Call& source);

    std::vector<const Call*> m_answered;
    std::unordered_map<std::string_view, const Call*> m_firstSender;
    std::map<int, const Call*> m_byId;
    std::map<const Call*, Trace> m_traces;
    std::map<const Call*, std::shared_ptr<const Page>> m_pages;
    const Call* m_login = nullptr;
    size_t m_bytesToSearch = size_t{2} << 30;
};

} // namespace basquin::importing
