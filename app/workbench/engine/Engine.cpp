#include "engine/Engine.h"

namespace basquin::ui {

Engine::~Engine()
{
    m_control.stop = true;
}

void Engine::start(const CampaignSettings& settings)
{
    run(Task::Campaign, [this, settings] {
        auto result = runCampaign(settings, m_control, [this](std::shared_ptr<const Snapshot> snapshot) {
            m_background.post([this, snapshot = std::move(snapshot)] { emit snapshotTaken(*snapshot); });
        });
        return [this, result = std::move(result)] { emit campaignEnded(result); };
    });
}

void Engine::replay(const std::string& folder, const CampaignSetup& setup, const Finding& finding,
                    const Environment& environment)
{
    run(Task::Replay, [=, this] {
        auto outcome = replayFinding(setup, finding, setup.target, !finding.minimised, m_control.stop, environment);
        // A fault that has gone leaves the record of when it was there.
        const auto problem = outcome && outcome->stillHappens ? updateFinding(folder, outcome->finding) : std::nullopt;
        return [this, problem, id = finding.id, outcome = std::move(outcome)] {
            emit replayEnded(id, outcome, problem ? problem->message : "");
        };
    });
}

void Engine::read(const std::string& folder)
{
    run(Task::Reading, [this, folder] {
        return [this, folder, campaign = readCampaign(folder)] { emit campaignRead(folder, campaign); };
    });
}

void Engine::stop()
{
    m_control.stop = true;
    emit stateChanged();
}

void Engine::run(Task task, std::function<Background::Continuation()> job)
{
    m_task = task;
    m_control.stop = false;
    m_control.finishEarly = false;
    m_background.run([this, job = std::move(job)] {
        return [this, report = job()] {
            report();
            m_task = Task::None;
            emit stateChanged();
        };
    });
    emit stateChanged();
}

} // namespace basquin::ui
