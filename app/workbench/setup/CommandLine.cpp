#include "setup/CommandLine.h"

#include "setup/Consent.h"
#include "widgets/PlainText.h"

#include <QDir>
#include <QRegularExpression>

namespace basquin::ui {
namespace {

QString shellPath(const QString& path)
{
    const QString here = QDir::currentPath() + '/';
    const QString home = QDir::homePath() + '/';
    if (path.startsWith(here) && !path.mid(here.size()).startsWith('-'))
        return shellQuoted(path.mid(here.size()));
    return path.startsWith(home) ? "~/" + shellQuoted(path.mid(home.size())) : shellQuoted(path);
}

QStringList targetOptions(const TargetSettings& target)
{
    if (!target.url.empty())
        return {"--url " + shellQuoted(qt(target.url)) + (isRemote(target.url) ? " --allow-remote" : "")};
    const TomcatSettings& tomcat = target.tomcat;
    QStringList options{"--war " + shellPath(qt(tomcat.application))};
    if (!tomcat.contextPath.empty())
        options << "--context " + shellQuoted(qt(tomcat.contextPath));
    for (const std::string& package : tomcat.includes)
        options << "--include " + shellQuoted(qt(package));
    for (const std::string& option : tomcat.java.options)
        options << "--jvm=" + shellQuoted(qt(option)); // joined, since it starts with a dash
    for (const auto& [name, value] : tomcat.java.environment)
        options << "--env " + shellQuoted(qt(name + "=" + value));
    return options;
}

QStringList policyOptions(const Policy& policy)
{
    QStringList options;
    if (policy.latencyMs)
        options << "--latency-ms " + qt(fixed(*policy.latencyMs, 0));
    if (policy.heapKb)
        options << "--heap-kb " + qt(fixed(*policy.heapKb, 0));
    if (policy.threads)
        options << "--threads " + QString::number(*policy.threads);
    for (const auto& [kind, mode] : policy.modes) {
        if (mode != Policy::Mode::Soft)
            options << (mode == Policy::Mode::Hard ? "--hard " : "--off ") + qt(nameOf(kind));
    }
    return options;
}

} // namespace

QString shellQuoted(const QString& word)
{
    static const QRegularExpression harmless(QRegularExpression::anchoredPattern("[A-Za-z0-9_@%+=:,./-]+"));
    return harmless.match(word).hasMatch() ? word : "'" + QString(word).replace("'", "'\\''") + "'";
}

QString commandFor(const CampaignSettings& settings, const QString& grammarPath)
{
    QStringList words{"basquin explore"};
    words << targetOptions(settings.target) << "--grammar " + shellPath(grammarPath) << "\\\n ";
    if (settings.duration)
        words << "--duration " + qt(fixed(secondsOf(*settings.duration), 0)) + 's';
    words << "--seed " + QString::number(settings.seed) << policyOptions(settings.policy)
          << "--out " + shellPath(qt(settings.folder));
    return words.join(' ');
}

} // namespace basquin::ui
