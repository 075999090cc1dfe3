#include "campaign/InProcessRun.h"

#include "common/Files.h"
#include "target/ProtocolJson.h"
#include "triage/GrowthHunt.h"
#include "triage/RequestOracle.h"
#include "triage/ThreadWatch.h"
#include "triage/WarmUp.h"
#include "http/Tallying.h"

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
    if (policy.latencyMs)
        set("latencyMs", fixed(*policy.latencyMs, 6));
    if (policy.heapKb)
        set("heapKb", fixed(*policy.heapKb, 3));
    if (policy.threads)
        set("threads", std::to_string(*policy.threads));
    // The runner would stop at a known finding too.
    if (policy.modeOf(Kind::Latency) == Policy::Mode::Hard && policy.modeOf(Kind::Heap) == Policy::Mode::Hard
        && policy.known.empty())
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

// Turns the runner's events into figures and findings.
class EventReader {
public:
    explicit EventReader(Recorder& recorder)
        : m_recorder(recorder)
        , m_route(recorder.settings.inProcess.className)
        , m_folder(recorder.settings.inProcess.inputFolder.empty()
                       ? ""
                       : std::filesystem::absolute(recorder.settings.inProcess.inputFolder).string())
        , m_threads(
              recorder.book, recorder.routes, recorder.settings.timeout,
              [this](const std::string& requestId, int) {
                  return &(m_scratch = recipeFor(std::string(splitOnce(requestId, ' ').second)));
              },
              [](std::string text) { return text; })
    {
        Step step;
        step.route = m_route;
        step.method = "RUN";
        step.target = {{Part::Kind::Rule, "input"}};
        m_step = std::make_shared<const Step>(std::move(step));
        recorder.routes.numberOf(*m_step);
    }

    void read(const Json& line)
    {
        const std::string& type = line.begin().key();
        const Json& event = line.front();
        if (type == "iterated") {
            iterated(event);
        } else if (type == "status") {
            const auto status = event.get<TargetStatus>();
            m_recorder.absorb(status);
            m_threads.absorb(status, false);
        } else if (type == "started") {
            started(event);
        } else if (type == "reset") {
            ++m_recorder.summary.target.restarts;
        } else if (type == "hung") {
            Finding finding = timedOut(m_route, 0, std::chrono::milliseconds(event.at("ms").get<int64_t>()),
                                       event.at("stall").get<Stall>());
            file(std::move(finding), event.at("input"), Finding::Proof::Evidence);
            m_accountedFor = true;
        } else if (type == "growth") {
            Finding finding =
                makeFinding(kindNamed(event.at("kind").get<std::string>()).value_or(Kind::Retention), m_route, 0);
            event.at("curve").get_to(finding.growth);
            describeGrowth(finding);
            file(std::move(finding), "", Finding::Proof::Evidence);
        } else if (type == "ended") {
            m_recorder.stopClock(Clock::now());
            for (const Kind kind : growthKinds) {
                if (!event.value("trendJudged", false))
                    m_recorder.notEvaluated(kind, "the run was too short for a trend");
            }
        } else {
            m_accountedFor |= type == "closed";
        }
    }

    bool hasStarted() const { return m_recorder.summary.measurements.has_value(); }

    void runnerEnded(int code, const std::string& log)
    {
        for (const auto& [id, finding] : m_threads.unattributed())
            m_recorder.book.state(finding);
        for (Finding& finding : m_recorder.book.gravestFirst()) {
            if (isLeftRunning(finding.kind)) {
                finding.proof = Finding::Proof::Evidence; // the iterations were its replays
                m_recorder.book.replace(finding);
            }
        }
        if (m_accountedFor || m_recorder.mustStop() || m_recorder.control.finishEarly)
            return;
        Finding finding = makeFinding(Kind::TargetDown, m_route, 0);
        finding.summary = "The JVM ended with code " + std::to_string(code) + " before the run did.";
        finding.proof = Finding::Proof::Evidence;
        finding.setFact("Its last output", log);
        m_recorder.book.hit(std::move(finding));
    }

private:
    Recipe recipeFor(const std::string& input) const
    {
        return {m_route, {m_step}, nullptr, {{"input", literal(input)}, {"folder", literal(m_folder)}}};
    }

    void file(Finding finding, const std::string& input, Finding::Proof proof)
    {
        finding.recipe = recipeFor(input);
        finding.proof = proof;
        m_recorder.book.hit(std::move(finding));
    }

    void started(const Json& event)
    {
        TargetSummary& target = m_recorder.summary.target;
        target.application = m_route;
        target.server = "in-process";
        event.at("java").get_to(target.java);
        event.at("threadTracking").get_to(target.threadTracking);
        m_recorder.summary.measurements.emplace();
        m_recorder.notEvaluated("coverage", "an in-process run has no search to guide");
        m_recorder.startClock(Clock::now());
        m_recorder.enter(CampaignState::Running, "Running " + m_route);
    }

    void iterated(const Json& event)
    {
        const auto cost = event.at("cost").get<Measurement>();
        const auto first = event.value("first", cost);
        const std::string input = event.at("input");
        const Policy& policy = m_recorder.settings.policy;
        ++m_recorder.tally.iterations;
        ++m_recorder.summary.measurements->received;
        m_returned.status = event.value("rejected", false) ? 400 : 200;
        countRequest(m_recorder.tally, 0, {*m_step, recipeFor(input), m_returned, {}, m_noSecrets, std::chrono::nanoseconds(first.ns)});
        RouteTally& route = m_recorder.tally.route(0);
        route.maxBytes = std::max(route.maxBytes, first.bytes);

        const int replays = event.value("replays", 0);
        const int reproduced = event.value("reproduced", 0);
        const bool fluke = replays > 0 && reproduced < 2;
        m_recorder.summary.warmUpBreaches += fluke && !judgeCost(first, m_route, 0, policy).empty() ? 1 : 0;
        for (Finding& finding : fluke ? std::vector<Finding>() : judgeCost(cost, m_route, 0, policy)) {
            std::tie(finding.reproduced, finding.replays) = std::tie(reproduced, replays);
            file(std::move(finding), input, replays > 0 ? Finding::Proof::Reproduced : Finding::Proof::Unreplayed);
        }
        if (auto cold = coldStart(first, cost, m_route, 0, policy))
            file(std::move(*cold), input, Finding::Proof::Evidence);
        if (cost.exception)
            file(serverError(m_route, 0, 0, cost.exception), input, Finding::Proof::Evidence);
        if (event.value("dirty", false)) {
            Finding finding = makeFinding(Kind::Retention, m_route, 0, "isClean");
            finding.summary = "After this iteration, its isClean() said that state had been left behind.";
            file(std::move(finding), input, Finding::Proof::Evidence);
        }
    }

    Recorder& m_recorder;
    std::string m_route;
    std::string m_folder;
    std::shared_ptr<const Step> m_step;
    Recipe m_scratch;
    ThreadWatch m_threads;
    Response m_returned;
    SecretMasker m_noSecrets;
    bool m_accountedFor = false;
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

std::optional<Problem> runInProcess(Recorder& recorder)
{
    const CampaignSettings& settings = recorder.settings;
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

    EventReader reader(recorder);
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
            if (!line.empty() && !recorder.book.hardBreach())
                reader.read(Json::parse(line));
        }
        text.erase(0, whole);
        if (reader.hasStarted() && !std::exchange(folderOpen, true)) {
            if (auto problem = recorder.openFolder())
                return problem;
        }
        ended |= recorder.mustStop() || recorder.control.finishEarly;
        recorder.publish(Clock::now());
    }
    if (!reader.hasStarted())
        return Problem{ExitCode::BadInput,
                       code ? std::string(trimmed((*process)->logTail(2000))) : "stopped before it had started"};
    reader.runnerEnded(code.value_or(0), (*process)->logTail(2000));
    return std::nullopt;
}

} // namespace basquin
