#include "project/ProjectSecrets.h"

#include "common/Regex.h"
#include "http/Origin.h"

#include <QRegularExpression>

#include <set>

namespace basquin {
namespace {

const QRegularExpression& placeholderPattern()
{
    static const QRegularExpression pattern(R"(\$\{env:([^}]+)\})");
    return pattern;
}

bool looksSecret(const std::string& option)
{
    static const Regex harmless(R"(-D[^=]*=(true|false))");
    static const Regex secret(R"((?i)((^-D|[\W_])(pass|pw|auth)|pass(word|wd|phrase)|pwd|secret|token|credentials?)"
                              R"(|authorization|(api|access|private|secret|license)[._-]?key)\d*=[^&;,])"
                              R"(|://[^/@:]*:[^/@]+@|:\w+/[^/@]+@)");
    return !harmless.matchesWhole(option)
        && secret.find(QString::fromStdString(option).remove(placeholderPattern()).toStdString());
}

std::string variableFor(std::string_view property)
{
    std::string name = uppered(property);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    return name;
}

// Up to its first '=', unless the secret starts earlier.
std::string harmlessStartOf(const std::string& option)
{
    const std::string name(splitOnce(option, '=').first);
    return looksSecret(name) ? "" : name + "=";
}

void removeCredentialsAndQuery(std::string& url)
{
    static const QRegularExpression credentialsOrQuery(R"((?<=//).*@(?=[^/@]*(/|$))|[?#].*)");
    url = QString::fromStdString(url).remove(credentialsOrQuery).toStdString();
}

} // namespace

std::string placeholderFor(const std::string& variable)
{
    return "${env:" + variable + "}";
}

TargetSettings withoutSecrets(TargetSettings target)
{
    removeCredentialsAndQuery(target.url);
    std::ranges::for_each(target.moreUrls, removeCredentialsAndQuery);

    JavaSettings& java = target.tomcat.java;
    for (auto& [name, value] : java.environment)
        value = placeholderFor(name);
    for (size_t i = 0; i < java.options.size(); ++i) {
        std::string& option = java.options[i];
        if (!looksSecret(option))
            continue;
        const std::string start = harmlessStartOf(option);
        option = start
            + placeholderFor(start.starts_with("-D") ? variableFor(start.substr(2, start.size() - 3))
                                                     : "JVM_OPTION_" + std::to_string(i + 1));
    }
    return target;
}

std::vector<std::string> variablesNeededBy(const TargetSettings& target)
{
    const JavaSettings java = withoutSecrets(target).tomcat.java;
    std::set<std::string> names;
    for (const auto& variable : java.environment)
        names.insert(variable.first);
    for (const auto& match : placeholderPattern().globalMatch(QString::fromStdString(joined(java.options, " "))))
        names.insert(match.captured(1).toStdString());
    return {names.begin(), names.end()};
}

std::string maskedUrl(const std::string& url)
{
    // It need not be a valid URL: the scheme may be missing, and a password may hold a slash.
    static const QRegularExpression credentials(R"(^(\w+://)?.+@)");
    static const QRegularExpression query(R"(([?#]).+)");
    const QString hidden = QString::fromUtf8(hiddenSecret.data(), hiddenSecret.size());
    if (parseOrigin(url))
        return url;
    return QString::fromStdString(url)
        .replace(credentials, "\\1" + hidden + "@")
        .replace(query, "\\1" + hidden)
        .toStdString();
}

std::string maskedJvmOption(const std::string& option)
{
    return looksSecret(option) ? harmlessStartOf(option).append(hiddenSecret) : option;
}

std::string maskedVariable(const std::string& assignment)
{
    const auto [name, value] = splitOnce(assignment, '=');
    return value.empty() ? assignment : std::string(name).append("=").append(hiddenSecret);
}

} // namespace basquin
