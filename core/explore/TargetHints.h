#pragma once

#include "target/Exchange.h"

namespace basquin {

// Distinct texts. Once it is full, a new one replaces the oldest of its later half. The first half stays, since the
// rows that the search adds would otherwise push out those that the application came with.
class BoundedTextSet {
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

// The names and values that the target's code and responses suggest trying.
class TargetHints {
public:
    struct OfRoute {
        // Read by its code, and not sent by the grammar.
        BoundedTextSet parameters;
        BoundedTextSet headers;
        // Constants in the methods that it has reached.
        BoundedTextSet compared;
        BoundedTextSet mentioned;
        BoundedTextSet numbers;
        // Compared constants that read as destructive. They are offered to the user, and never sent.
        BoundedTextSet destructive;
    };

    explicit TargetHints(const SecretMasker& secrets)
        : m_secrets(secrets)
    {
    }

    // Returns whether the route's code read a parameter that it had not read before.
    bool absorbHints(const Exchange& exchange);
    // Keeps the ids and the like in a page's links and in JSON, by the name that they go under.
    void absorbResponse(const Response& response);
    // Frameworks read some headers on every route. One that has reached nothing on a few is left out on all.
    void noteLearnedHeaders(const Recipe& recipe, bool reachedNewCode);
    bool isWorthSending(const std::string& header) const;
    // A value may turn out to be a secret after it was kept, so this is asked again before each use.
    bool isSecret(const std::string& text) const { return m_secrets.mask(text) != text; }

    const OfRoute& of(const std::string& route) const;
    const std::map<std::string, OfRoute>& routes() const { return m_routes; }
    // The constants of all routes. The valve reports those of shared code only for the first route that reaches it.
    const OfRoute& anywhere() const { return m_anywhere; }
    // The values that responses and the database held under this name, which is "" for a path segment.
    const BoundedTextSet& seenAs(const std::string& name) const;

private:
    void keepSeen(const std::string& name, const std::string& value);

    const SecretMasker& m_secrets;
    std::map<std::string, int> m_triesInVain; // by header
    std::map<std::string, OfRoute> m_routes;
    OfRoute m_anywhere;
    std::map<std::string, BoundedTextSet> m_seen;
};

} // namespace basquin
