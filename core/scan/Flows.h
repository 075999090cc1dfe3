#pragma once

#include "scan/MadeUpValues.h"
#include "scan/SiteWalk.h"

namespace basquin::scanning {

// Submits the forms and follows the links that create something, and then does what the pages offer for that very
// thing: reading, editing and deleting it. Each call names those that it needs, so that the draft makes sequences.
class Flows {
public:
    Flows(Visitor& visitor, const SiteWalk& walk, MadeUpValues& values, bool loggedIn)
        : m_visitor(visitor)
        , m_walk(walk)
        , m_values(values)
        , m_loggedIn(loggedIn)
    {
    }

    // Those that register a user, or else all the others.
    void followAll(bool registering);
    // In the order of sending.
    const std::vector<Call>& calls() const { return m_calls; }
    // Whether a control of that shape is among the calls.
    bool hasUsed(const Call& call) const;

private:
    struct OwnId {
        std::string context; // the segment before it, or its parameter's name
        std::string value;
        Field::Source source;
    };
    // Where a flow has got to.
    struct Stop {
        Call call; // with its id
        Call landing;
        std::vector<OwnId> ids;
        int depth = 0;
        bool hasPosted = false;
    };

    void begin(const SiteWalk::Noted& noted);
    Stop send(Call call, const Stop* from);
    // Whether it is ours to use, and the first of its shape. Its ids get their sources.
    bool takes(Control& control, Stop& stop);
    void follow(Control link, const Stop* from);
    void goOnFrom(const Stop& reached);
    void lookAtOwnAccount(const Stop& stop);
    void submit(const Control& form, const Stop& page);
    // Gives the call's ids their sources. Returns how many are ours, or nothing if one is not.
    std::optional<int> bindIds(Call& call, Stop& stop) const;
    void takeIdsOfRedirect(Stop& stop) const;
    bool maySubmit(const Control& form, const Stop& page, std::optional<int> ownIds) const;
    bool isFirst(const Call& call, bool owned) { return m_used.emplace(shapeOfCall(call), owned).second; }

    Visitor& m_visitor;
    const SiteWalk& m_walk;
    MadeUpValues& m_values;
    bool m_loggedIn;
    std::vector<Call> m_calls;
    std::set<std::pair<std::string, bool>> m_used; // shapes, and whether on a row of our own
    int m_lastId = 0;
};

} // namespace basquin::scanning
