#include "http/Charset.h"

#include "common/Regex.h"

#include <QStringDecoder>
#include <QStringEncoder>

namespace basquin {
namespace {

std::string declaredCharset(const Response& response)
{
    constexpr size_t prescanBytes = 1024;
    static const Regex inHeader(R"((?i)charset\s*=\s*"?([\w:.-]+))");
    static const Regex inMeta(R"((?i)<meta[^>]+charset\s*=\s*["']?([\w:.-]+))");
    const std::string* type = response.header("Content-Type");
    // JSON is UTF-8, whatever default a container has added to its type.
    if (response.body.starts_with("\xEF\xBB\xBF") || (type && contains(*type, "json")))
        return {};
    const auto named = type ? inHeader.find(*type) : std::nullopt;
    return named ? *named : inMeta.find(std::string_view(response.body).substr(0, prescanBytes)).value_or("");
}

} // namespace

Charset::Charset(const Response& response)
    : Charset(declaredCharset(response))
{
}

Charset::Charset(std::string_view names)
{
    const std::string name = lowered(splitOnce(splitOnce(trimmed(names), ' ').first, ',').first);
    if (name == "iso-8859-1" || name == "latin1" || name == "us-ascii") // as browsers take them
        m_name = "windows-1252";
    else if (!name.empty() && !name.starts_with("utf") && QStringDecoder(name.c_str()).isValid())
        m_name = name;
}

std::string Charset::decoded(const std::string& bytes) const
{
    return isUtf8() ? bytes : QString(QStringDecoder(m_name.c_str()).decode(QByteArrayView(bytes))).toStdString();
}

std::string Charset::encoded(const std::string& text) const
{
    if (isUtf8() || std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return text;
    QStringEncoder encoder(m_name.c_str());
    std::string bytes;
    for (const char32_t code : QString::fromStdString(text).toUcs4()) {
        const QString character = QString::fromUcs4(&code, 1);
        const std::string one = QByteArray(encoder.encode(character)).toStdString();
        bytes += decoded(one) == character.toStdString() ? one : "&#" + std::to_string(code) + ";";
    }
    return bytes;
}

} // namespace basquin
