#include "campaign/InProcessRun.h"

#include "campaign/RunnerTarget.h"
#include "common/Files.h"
#include "http/Tallying.h"
#include "target/ProtocolJson.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include <filesystem>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace basquin {
namespace {

JavaSettings javaSettingsOf(const CampaignSettings& settings, const std::string& eventsFile)
{
    JavaSettings java = settings.target.tomcat.java;
    std::vector<std::string> properties;
    const auto set = [&properties](const std::string& name, const std::string& value) {
        properties.push_back("-Dbasquin." + name + "=" + value);
    };
    const Policy& policy = settings.policy;
    set("events", eventsFile);
    set("timeoutMs", fixed(millisecondsOf(settings.timeout), 0));
    set("coldStartMs", fixed(policy.coldStartMs, 0));
    if (settings.duration)
        set("durationMs", fixed(millisecondsOf(*settings.duration), 0));
    set("triageMs", fixed(millisecondsOf(settings.triage), 0));
    if (policy.watches(Kind::Latency))
        set("latencyMs", fixed(policy.latencyBudgetMs(), 6));
    if (policy.watches(Kind::Heap))
        set("heapKb", fixed(policy.heapBudgetKb(), 3));
    if (policy.threads)
        set("threads", std::to_string(*policy.threads));
    // The runner would stop at a known finding too.
    if (policy.modeOf(Kind::Latency) == Policy::Mode::Hard && policy.modeOf(Kind::Heap) == Policy::Mode::Hard
        && policy.known.ids.empty())
        set("mode", "hard");
    if (settings.resetWhenDirty) {
        set("reset", "classloader");
        set("reset.max", std::to_string(settings.restarts));
    }
    if (java.nativeAgent)
        set("native.lib", installedFile("lib/basquin/libbasquinjvmti.so"));
    java.options.insert(java.options.begin(), properties.begin(), properties.end());
    return java;
}

// Turns the runner's events into the firings and statuses that detectors know.
class EventReader {
public:
    explicit EventReader(DriverContext& context)
        : m_context(context)
        , m_record(context.record)
        , m_folder(context.settings.inProcess.inputFolder.empty()
                       ? ""
                       : std::filesystem::absolute(context.settings.inProcess.inputFolder).string())
    {
        Step step;
        step.route = context.settings.inProcess.className;
        step.method = "RUN";
        step.target = {{Part::Kind::Rule, "input"}};
        m_step = std::make_shared<const Step>(std::move(step));
        m_record.routes.add(Steps{m_step});
        m_replicas = context.watch({&m_runner}, {{m_step->route, {m_step}, [this] { return recipeFor(""); }}});
    }

    void read(const Json& line)
    {
        const std::string& type = line.begin().key();
        const Json& event = line.front();
        if (type == "iterated") {
            iterated(event);
        } else if (type == "status") {
            observe(event.get<TargetStatus>());
        } else if (type == "started") {
            started(event);
        } else if (type == "reset") {
            ++m_record.summary.target.restarts;
        } else if (type == "hung") {
            Firing firing = firingOf(event);
            firing.exchanges.front().stall = event.at("stall").get<Stall>();
            firing.exchanges.front().roundTrip = std::chrono::milliseconds(event.at("ms").get<int64_t>());
            m_replicas.front()->observeFiring(firing);
            m_hung = true;
        } else if (type == "ended") {
            m_record.stopwatch.stop(Clock::now());
            m_record.enter(CampaignState::Triage, "Looking for growth");
        } else if (type == "trend") {
            m_trend = {event.at("judged").get<bool>(), event.at("heapMeasured").get<bool>(),
                       event.value("reason", std::optional<std::string>()).value_or("")};
        } else if (type == "growth") {
            auto& [kind, curve] = m_trend.curves.emplace_back();
            event.at("kind").get_to(kind);
            event.at("curve").get_to(curve);
        } else {
            m_closed |= type == "closed";
        }
    }

    bool hasStarted() const { return m_record.summary.measurements.has_value(); }

    Ending conclude(int code, const std::string& output)
    {
        const bool cutOff = m_record.mustStop() || m_context.control.finishEarly;
        m_runner.output = output;
        if (m_runner.lastStatus)
            m_runner.lastStatus->trend = m_trend;
        if (!m_closed && !m_hung && !cutOff)
            m_runner.untimelyEnd = "ended with code " + std::to_string(code) + " before the run did";
        Ending ending = m_context.conclude(m_replicas, 0);
        ending.targetLost = m_hung || m_runner.untimelyEnd;
        return ending;
    }

private:
    Recipe recipeFor(const std::string& input) const
    {
        return {m_step->route, {m_step}, nullptr, {{"input", literal(input)}, {"folder", literal(m_folder)}}};
    }

    Firing firingOf(const Json& event) const
    {
        return {recipeFor(event.at("input")), {{.step = m_step.get(), .route = 0}}};
    }

    void started(const Json& event)
    {
        Summary& summary = m_record.summary;
        summary.target.application = m_step->route;
        summary.target.server = "in-process";
        event.at("java").get_to(summary.target.java);
        event.at("threadTracking").get_to(summary.target.threadTracking);
        summary.measurements.emplace();
        summary.whyNoCoverage = Check::off("an in-process run has no search to guide");
        m_record.stopwatch.start(Clock::now());
        m_record.enter(CampaignState::Running, "Running " + m_step->route);
    }

    void observe(const TargetStatus& status)
    {
        // The runner's ids end in the input's name.
        const auto note = [this](const std::string& requestId) {
            m_replicas.front()->inspection.log.add(requestId, 0,
                                                   recipeFor(std::string(splitOnce(requestId, ' ').second)));
        };
        for (const LeakSite& leak : status.leaks)
            note(leak.requestId);
        for (const Stall& stall : status.stalls)
            note(stall.requestId);
        m_runner.lastStatus = status;
        m_replicas.front()->observeStatus(status);
    }

    void iterated(const Json& event)
    {
        Firing firing = firingOf(event);
        Exchange& exchange = firing.exchanges.front();
        const auto cost = event.at("cost").get<Measurement>();
        exchange.cost = event.contains("first") ? event.at("first").get<Measurement>() : cost;
        if (const int replays = event.value("replays", 0); replays > 0)
            exchange.repeats = {cost, replays, event.value("reproduced", 0)};
        exchange.response.status = event.value("rejected", false) ? 400 : 200;
        exchange.outcome.served = true;
        exchange.leftStateBehind = event.value("dirty", false);

        ++m_record.tally.iterations;
        ++m_record.summary.measurements->received;
        countRequest(m_record.tally, 0,
                     {*m_step, firing.recipe, exchange.response, exchange.outcome, m_record.secrets,
                      std::chrono::nanoseconds(exchange.cost->ns)});
        m_record.tally.route(0).add(*exchange.cost);
        m_record.inputs.add(firing.recipe);
        m_replicas.front()->observeFiring(firing);
    }

    DriverContext& m_context;
    CampaignRecord& m_record;
    std::string m_folder;
    std::shared_ptr<const Step> m_step;
    RunnerTarget m_runner;
    DetectorSets m_replicas;
    GrowthTrend m_trend;
    bool m_hung = false;
    bool m_closed = false;
};

} // namespace

std::optional<InProcessSettings> inProcessSettingsOf(const Recipe& recipe)
{
    const Template* folder = recipe.valueOf("folder");
    const Template* input = recipe.valueOf("input");
    if (recipe.steps.empty() || recipe.steps.front()->line != 0 || !folder || !input)
        return std::nullopt;
    const std::filesystem::path path = folder->at(0).text;
    return InProcessSettings{recipe.entry, std::filesystem::is_directory(path) ? path / input->at(0).text : path};
}

Result<Ending> runInProcess(DriverContext& context)
{
    const CampaignSettings& settings = context.settings;
    CampaignRecord& record = context.record;
    // A named pipe: the runner cannot get far ahead of us, and nothing piles up on disk.
    const QTemporaryDir folder;
    QFile events(folder.filePath("events"));
    if (mkfifo(QFile::encodeName(events.fileName()), 0600) != 0
        || !events.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        return Problem{ExitCode::Untrustworthy, "cannot make a pipe in " + QDir::tempPath().toStdString()};
    std::vector<std::string> command{"com.basquin.runner.GenericRunner",
                                     std::to_string(settings.count.value_or(INT64_MAX)), settings.inProcess.className};
    if (!settings.inProcess.inputFolder.empty())
        command.push_back(settings.inProcess.inputFolder);
    auto process = JavaProcess::start(javaSettingsOf(settings, events.fileName().toStdString()), command,
                                      folder.filePath("log").toStdString());
    if (!process)
        return process.problem();

    EventReader reader(context);
    std::optional<int> code;
    std::string text;
    for (bool ended = false, folderOpen = false; !ended;) {
        pollfd pipe{events.handle(), POLLIN, 0};
        if (poll(&pipe, 1, code ? 0 : 50) > 0) {
            std::array<char, 65536> chunk{};
            text.append(chunk.data(),
                        static_cast<size_t>(std::max<ssize_t>(0, ::read(pipe.fd, chunk.data(), chunk.size()))));
        } else {
            ended = code.has_value();
            code = (*process)->exitCode();
        }
        const size_t whole = text.rfind('\n') + 1;
        for (const auto line : split(std::string_view(text).substr(0, whole), '\n')) {
            if (!line.empty() && !record.book.hardBreach())
                reader.read(Json::parse(line));
        }
        text.erase(0, whole);
        if (reader.hasStarted() && !std::exchange(folderOpen, true)) {
            if (auto problem = context.publisher.openFolder())
                return *problem;
        }
        ended |= record.mustStop() || context.control.finishEarly;
        record.showProgress(false);
    }
    if (!reader.hasStarted())
        return Problem{ExitCode::BadInput,
                       code ? std::string(trimmed((*process)->logTail(2000))) : "stopped before it had started"};
    return reader.conclude(code.value_or(0), (*process)->logTail(2000));
}

} // namespace basquin
