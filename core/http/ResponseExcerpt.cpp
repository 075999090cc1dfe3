#include "http/ResponseExcerpt.h"

#include "http/Charset.h"

namespace basquin {

std::string responseExcerpt(const Response& response, const SecretMasker& secrets)
{
    constexpr size_t excerptBytes = 4096;
    if (response.status == 0)
        return response.failureDetail;
    std::string text = "HTTP " + std::to_string(response.status) + "\n";
    for (const auto& [name, value] : response.headers) {
        if (!lowered(name).starts_with("x-basquin-"))
            text.append(name)
                .append(": ")
                .append(equalsIgnoringCase(name, "Set-Cookie") ? "[redacted]" : value)
                .append("\n");
    }
    const auto body = leading(response.body, 4 * excerptBytes); // more than is kept, so that no secret is cut in two
    text += "\n"
        + (contains(body, {"\0", 1}) ? "(" + bytesText(static_cast<double>(response.bodyBytes)) + " of binary data)"
                                     : Charset(response).decoded(std::string(body)));
    return elided(secrets.mask(std::move(text)), excerptBytes);
}

} // namespace basquin
