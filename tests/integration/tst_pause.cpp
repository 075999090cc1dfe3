#include "campaign/Campaign.h"
#include "grammar/GrammarFile.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <future>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

struct Paused {
    Summary before; // once the requests in flight have ended
    Summary after; // longer than the whole campaign later
    Summary end;
};

Paused pauseAndResume(CampaignSettings settings)
{
    settings.grammar = std::make_shared<const Grammar>(parseGrammarSources({"/trivial", {}}).grammar);
    settings.folder = scratchPath("paused");
    settings.duration = 2s;
    settings.triage = 0s;
    CampaignControl control;
    Paused seen;
    int snapshots = 0;
    const auto result = runCampaign(settings, control, [&](const std::shared_ptr<const Snapshot>& snapshot) {
        const Summary& summary = snapshot->summary;
        if (summary.state == CampaignState::Running && summary.requests > 0 && snapshots == 0)
            control.paused = true;
        if (summary.state != CampaignState::Paused)
            return;
        if (++snapshots == 8)
            seen.before = summary;
        if (snapshots == 33) { // they come a tenth of a second apart, or more
            seen.after = summary;
            control.paused = false;
        }
    });
    seen.end = result->summary;
    return seen;
}

void checkPause(const Paused& seen)
{
    CHECK_EQUAL(nameOf(seen.after.state), "paused");
    CHECK_EQUAL(seen.after.requests, seen.before.requests);
    CHECK_EQUAL(seen.after.elapsedSeconds, seen.before.elapsedSeconds);
    CHECK_EQUAL(nameOf(seen.end.state), "finished");
    QVERIFY(seen.end.requests > seen.after.requests);
    CHECK_BETWEEN(seen.end.elapsedSeconds, 1.7, 4);
}

} // namespace

class TestPause : public QObject {
    Q_OBJECT

private slots:
    void exploreHoldsItsClock()
    {
        CampaignSettings settings;
        settings.target.tomcat.application = testApplication("probe11");
        checkPause(pauseAndResume(settings));
    }

    void usersCarryOnAfterwards() { checkPause(pauseAndResume(load())); }

    void aScheduleMovesOnAndOwesNothing()
    {
        CampaignSettings settings = load();
        settings.plan.rate = 100;
        const Paused seen = pauseAndResume(settings);
        checkPause(seen);
        CHECK_EQUAL(seen.end.requests + seen.end.load->unsent, 200);
        QVERIFY(seen.end.latencyMs->max < 2500); // the pause is in nobody's latency
    }

private:
    CampaignSettings load() const
    {
        CampaignSettings settings;
        settings.mode = CampaignMode::Load;
        settings.target.url = m_server.url();
        return settings;
    }

    ScriptedServer m_server{[](const ScriptedServer::Peer& peer) { peer.respond(200); }};
};

QTEST_GUILESS_MAIN(TestPause)
#include "tst_pause.moc"
