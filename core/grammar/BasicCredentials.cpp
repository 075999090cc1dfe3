#include "grammar/BasicCredentials.h"

#include "common/Text.h"

#include <QByteArray>

namespace basquin {

std::optional<std::string> encodeBasicCredentials(std::string_view name, std::string& value)
{
    constexpr std::string_view scheme = "Basic ";
    if (!equalsIgnoringCase(name, "Authorization") || !contains(value, ":")
        || !equalsIgnoringCase(std::string_view(value).substr(0, scheme.size()), scheme))
        return std::nullopt;
    const size_t start = value.find_first_not_of(' ', scheme.size());
    std::string encoded = QByteArray::fromStdString(value.substr(start)).toBase64().toStdString();
    value.resize(start);
    value += encoded;
    return encoded;
}

} // namespace basquin
