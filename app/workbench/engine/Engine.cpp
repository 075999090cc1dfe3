#include "engine/Engine.h"

#include "scan/Scan.h"

namespace basquin::ui {
namespace {

std::optional<Problem> takeCorpus(CampaignSettings& settings, const std::string& folder)
{
    const auto items = readCorpus(folder);
    if (!items)
        return items.problem();
    if (items->empty())
        return Problem{ExitCode::BadInput, "that campaign kept no corpus"};
    for (const CorpusItem& item : *items)
        settings.corpus.push_back(item.recipe);
    return std::nullopt;
}

} // namespace

Engine::~Engine()
{
    m_control.stop = true;
    endTrials();
}

void Engine::start(CampaignSettings settings, const std::string& corpusFolder)
{
    emit campaignBegun(settings);
    run(Task::Campaign, [this, corpusFolder, settings = std::move(settings)]() mutable {
        const auto publish = [this](std::shared_ptr<const Snapshot> snapshot) {
            m_background.post([this, snapshot = std::move(snapshot)] { emit snapshotTaken(*snapshot); });
        };
        const auto problem = corpusFolder.empty() ? std::nullopt : takeCorpus(settings, corpusFolder);
        auto result = problem ? *problem
            : settings.scan   ? runScan(settings, m_control, publish)
                              : runCampaign(settings, m_control, publish);
        return [this, result = std::move(result)] { emit campaignEnded(result); };
    });
}

void Engine::replay(const std::string& folder, const CampaignSetup& setup, std::vector<Finding> findings,
                    const Environment& environment, bool minimise)
{
    run(Task::Replay, [=, this, findings = std::move(findings)] {
        const auto onBegin = [this](const Finding& finding) {
            m_background.post([this, id = finding.id] { emit replayBegun(id); });
        };
        const auto onOutcome = [&](const Finding& finding, const Result<ReplayOutcome>& outcome) {
            // A fault that has gone leaves the record of when it was there.
            const auto problem =
                outcome && outcome->stillHappens ? updateFinding(folder, outcome->toStore) : std::nullopt;
            m_background.post([this, problem, outcome, id = finding.id] {
                emit replayEnded(id, outcome, problem ? problem->message : "");
            });
        };
        replayFaults(folder, setup, faultsOf(findings), setup.target, minimise, m_control.stop, environment,
                     {onBegin, onOutcome});
        return [] {};
    });
}

void Engine::tryOut(const CampaignSettings& settings, const Recipe& recipe, const Environment& environment,
                    TrialEnd ended)
{
    run(Task::Trial, [=, this, ended = std::move(ended)] {
        using Shared = Result<std::shared_ptr<const Trial>>;
        auto trial = m_trials.fire(settings.target, *settings.grammar, recipe, environment, settings.timeout);
        return [ended, shared = trial ? Shared(std::make_shared<const Trial>(std::move(*trial))) : trial.problem()] {
            ended(shared);
        };
    });
}

void Engine::read(const std::string& folder)
{
    run(Task::Reading, [this, folder] {
        return [this, folder, campaign = std::make_shared<Result<StoredCampaign>>(readCampaign(folder))] {
            emit campaignRead(folder, *campaign);
        };
    });
}

void Engine::stop()
{
    m_control.stop = true;
    emit stateChanged();
}

void Engine::setPaused(bool paused)
{
    m_control.paused = paused;
    emit stateChanged();
}

void Engine::endTrials()
{
    m_background.runAndWait([this] { m_trials.close(); });
}

void Engine::run(Task task, std::function<Background::Continuation()> job)
{
    m_task = task;
    m_control.stop = false;
    m_control.finishEarly = false;
    m_control.paused = false;
    m_background.run([this, task, job = std::move(job)] {
        if (task == Task::Campaign || task == Task::Replay)
            m_trials.close(); // two copies of an application would fight over its files
        return [this, report = job()] {
            report();
            m_task = Task::None;
            emit stateChanged();
        };
    });
    emit stateChanged();
}

} // namespace basquin::ui
