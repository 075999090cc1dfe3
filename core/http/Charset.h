#pragma once

#include "http/Response.h"

namespace basquin {

// The character set that a response declares, in its Content-Type or a <meta>. UTF-8 when it declares none that is
// known.
class Charset {
public:
    explicit Charset(const Response& response);
    // The first of these names, as accept-charset lists them.
    explicit Charset(std::string_view names);

    bool isUtf8() const { return m_name.empty(); }
    std::string decoded(const std::string& bytes) const;
    // As a browser submits it: a character that the set lacks becomes "&#N;".
    std::string encoded(const std::string& text) const;

private:
    std::string m_name;
};

} // namespace basquin
