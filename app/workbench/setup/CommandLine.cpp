#include "setup/CommandLine.h"

#include "setup/Consent.h"
#include "widgets/PlainText.h"

#include <QDir>
#include <QLocale>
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
    QStringList options;
    for (const std::string& url : target.urls())
        options << "--url " + shellQuoted(qt(url));
    if (!options.isEmpty())
        return target.caFile.empty() ? options : options << "--ca " + shellPath(qt(target.caFile));
    const TomcatSettings& tomcat = target.tomcat;
    options << "--war " + shellPath(qt(tomcat.application));
    if (!tomcat.contextPath.empty())
        options << "--context " + shellQuoted(qt(tomcat.contextPath));
    for (const std::string& package : tomcat.includes)
        options << "--include " + shellQuoted(qt(package));
    for (const std::string& option : tomcat.java.options)
        options << "--jvm=" + shellQuoted(qt(option)); // joined, since it starts with a dash
    if (tomcat.major)
        options << "--tomcat " + QString::number(*tomcat.major);
    if (!tomcat.java.nativeAgent)
        options << "--no-native-agent";
    for (const std::string& entry : tomcat.java.classPath)
        options << "--classpath " + shellPath(qt(entry));
    for (const auto& [name, value] : tomcat.java.environment)
        options << "--env " + shellQuoted(qt(name + "=" + value));
    return options;
}

QString number(double value)
{
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

QString commandName(const CampaignSettings& settings)
{
    return QString(settings.mode == CampaignMode::Load ? "basquin load" : "basquin explore")
        + (remoteOrigins(settings.target).empty() ? "" : " --allow-remote");
}

// Only what differs from the command line's defaults.
QStringList runOptions(const CampaignSettings& settings)
{
    const CampaignSettings usual;
    const bool load = settings.mode == CampaignMode::Load;
    QStringList options;
    const auto add = [&options](const char* flag, std::optional<double> value, double usualValue = -1,
                                const char* unit = "") {
        if (value && *value != usualValue)
            options << flag + (' ' + number(*value)) + unit;
    };
    add("--duration", secondsOf(settings.duration.value_or(Duration())), 0, "s");
    add(load ? "--requests" : "--iterations", static_cast<double>(settings.count.value_or(0)), 0);
    options << "--seed " + QString::number(settings.seed);
    add("--timeout", secondsOf(settings.timeout), secondsOf(usual.timeout), "s");
    add("--triage", secondsOf(settings.triage), secondsOf(usual.triage), "s");
    add("--max-body-mb", static_cast<double>(settings.maxBodyBytes >> 20),
        static_cast<double>(usual.maxBodyBytes >> 20));
    if (!load) {
        add("--cold-start-ms", settings.policy.coldStartMs, usual.policy.coldStartMs);
        if (settings.target.url.empty()) {
            add("--restarts", settings.restarts, usual.restarts);
            if (settings.resetWhenDirty)
                options << "--reset";
        }
        if (settings.strictGrammar)
            options << "--strict-grammar";
        if (!settings.feedback)
            options << "--no-feedback";
        return options;
    }
    add("--concurrency", settings.plan.concurrency);
    add("--rate", settings.plan.rate);
    add("--workers", settings.plan.workers);
    add("--ramp", secondsOf(settings.plan.ramp), 0, "s");
    add("--warmup", secondsOf(settings.plan.warmUp), 0, "s");
    add("--p50-ms", settings.thresholds.p50Ms);
    add("--p90-ms", settings.thresholds.p90Ms);
    add("--p999-ms", settings.thresholds.p999Ms);
    add("--max-error-share", settings.thresholds.errorShare, 0);
    add("--max-refused-share", settings.thresholds.refusedShare, 0);
    return options;
}

QStringList policyOptions(const Policy& policy, bool load)
{
    QStringList options;
    if (policy.latencyMs)
        options << "--latency-ms " + number(*policy.latencyMs);
    if (policy.heapKb && !load)
        options << "--heap-kb " + number(*policy.heapKb);
    if (policy.threads && !load)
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
    QStringList words{commandName(settings)};
    words << targetOptions(settings.target) << "--grammar " + shellPath(grammarPath) << "\\\n ";
    words << runOptions(settings) << policyOptions(settings.policy, settings.mode == CampaignMode::Load)
          << "--out " + shellPath(qt(settings.folder));
    return words.join(' ');
}

QString commandForProject(const CampaignSettings& settings, const QString& projectPath)
{
    return commandName(settings) + " --project " + shellPath(projectPath);
}

} // namespace basquin::ui
