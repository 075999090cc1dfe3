#include "project/ProjectSecrets.h"

#include <QRegularExpression>

namespace basquin {
namespace {

bool looksSecret(const std::string& option)
{
    static const QRegularExpression placeholder(R"(\$\{env:\w+\})");
    static const Regex harmless(R"(-D[^=]*=(true|false))");
    static const Regex secret(R"((?i)((^-D|[\W_])(pass|pw|auth)|pass(word|wd|phrase)|pwd|secret|token|credentials?)"
                              R"(|authorization|(api|access|private|secret|license)[._-]?key)\d*=[^&;,])"
                              R"(|://[^/@:]*:[^/@]+@|:\w+/[^/@]+@)");
    return !harmless.matchesWhole(option)
        && secret.find(QString::fromStdString(option).remove(placeholder).toStdString());
}

std::string variableFor(std::string_view property)
{
    std::string name = uppered(property);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    return name;
}

void removeCredentialsAndQuery(std::string& url)
{
    static const QRegularExpression credentialsOrQuery(R"((?<=//).*@(?=[^/@]*(/|$))|[?#].*)");
    url = QString::fromStdString(url).remove(credentialsOrQuery).toStdString();
}

} // namespace

TargetSettings withoutSecrets(TargetSettings target)
{
    removeCredentialsAndQuery(target.url);
    std::ranges::for_each(target.moreUrls, removeCredentialsAndQuery);
    target.allowRemote = false;

    JavaSettings& java = target.tomcat.java;
    for (auto& [name, value] : java.environment)
        value = "${env:" + name + "}";
    for (size_t i = 0; i < java.options.size(); ++i) {
        std::string& option = java.options[i];
        if (!looksSecret(option))
            continue;
        const std::string name(splitOnce(option, '=').first);
        option = name + "=${env:"
            + (name.starts_with("-D") ? variableFor(name.substr(2)) : "JVM_OPTION_" + std::to_string(i + 1)) + "}";
    }
    return target;
}

} // namespace basquin
