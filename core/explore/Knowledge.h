#pragma once

#include "target/Prober.h"

namespace basquin {

// Distinct texts, at most so many; a new one then takes an old one's place.
class Pool {
public:
    void add(const std::string& text, size_t capacity);
    bool contains(const std::string& text) const { return m_known.contains(text); }
    bool empty() const { return m_texts.empty(); }
    const std::vector<std::string>& texts() const { return m_texts; }

private:
    std::vector<std::string> m_texts;
    std::set<std::string> m_known;
    size_t m_added = 0;
};

// What the target has given away about the inputs that it cares for.
class Knowledge {
public:
    struct OfRoute {
        // Read by its code, and not sent by the grammar.
        Pool parameters;
        Pool headers;
        // Constants in the methods that it has reached.
        Pool compared;
        Pool mentioned;
        Pool numbers;
    };

    // Returns whether the route's code asked for something that it had not before, which is progress of a kind.
    bool absorbHints(const Exchange& exchange);
    // Keeps the ids and the like in a page's links and in JSON, by the name that they go under.
    void absorbResponse(const Response& response, const SecretMasker& secrets);

    const OfRoute& of(const std::string& route) const;
    const std::map<std::string, OfRoute>& routes() const { return m_routes; }
    // Code that routes share gives its constants to the first that reaches it, so all of them can use these.
    const OfRoute& anywhere() const { return m_anywhere; }
    // The name of a path segment is "". May be empty.
    const Pool& seenAs(const std::string& name) const;

private:
    std::map<std::string, OfRoute> m_routes;
    OfRoute m_anywhere;
    std::map<std::string, Pool> m_seen;
};

} // namespace basquin
