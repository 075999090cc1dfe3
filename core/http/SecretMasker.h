#pragma once

#include "http/SecretIndex.h"

#include <string>
#include <string_view>

namespace basquin {

// Knows a campaign's secrets, and takes them out of text. It is thread-safe, and all virtual users share one.
class SecretMasker {
public:
    // A value that is secret whatever it looks like: the environment's, or a password in the grammar.
    void keepForever(std::string_view value);
    // A cookie or a captured value. It outlasts at least 200,000 later ones of a session id's length, so one that stays
    // in use must be remembered again now and then. Short words and numbers are no secrets, and nor are the readable
    // parts of a sentence or a URL.
    void remember(std::string_view value);
    // A field of a captured form. An ordinary word there is a secret only if the field's name says so.
    void rememberField(std::string_view name, std::string_view value);

    // Replaces the secrets, and anything that looks like a Tomcat session id, with "[redacted]". It finds them in any
    // case, escaped, in Base64 or hex, and cut short. Its time depends only on the length of the text.
    std::string mask(std::string text) const;

private:
    enum class Lifetime { Recent, Lasting };

    void add(std::string_view secret, Lifetime lifetime);
    void addPieces(std::string_view secret, Lifetime lifetime, unsigned lastPosition = SecretIndex::Last);

    SecretIndex m_index;
    std::atomic<unsigned> m_shortLengths = 0; // a bit for each length of a secret that is shorter than a piece
    std::atomic<bool> m_beyondAscii = false;
};

} // namespace basquin
