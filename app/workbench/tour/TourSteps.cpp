#include "control/CampaignController.h"
#include "control/TriageController.h"
#include "editor/GrammarPage.h"
#include "findings/Evidence.h"
#include "grammar/SourceText.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "tour/Tour.h"
#include "widgets/PlainText.h"

namespace basquin::ui {

const std::vector<Tour::Step>& Tour::steps()
{
    static const std::vector<Step> all{{tr("Meet the shop"), &Tour::meetShop},
                                       {tr("Scan it"), &Tour::scan},
                                       {tr("Open a fault at its line"), &Tour::openSource},
                                       {tr("See what the request did"), &Tour::showTimeline},
                                       {tr("See the refused writes"), &Tour::showRefusals},
                                       {tr("Fix it"), &Tour::showFix},
                                       {tr("Check the fixes"), &Tour::replayFaults}};
    return all;
}

void Tour::launch(CampaignMode mode)
{
    using namespace std::chrono_literals;
    const bool isLoad = mode == CampaignMode::Load;
    const Project usual = m_workspace.form->base();
    Project brief = usual;
    brief.explore.duration = 15s;
    brief.explore.triage = isLoad ? 0s : 60s;
    // It would write thousands of reviews, to learn that the shop keeps twenty.
    brief.explore.policy.modes[Kind::GrowingCost] = Policy::Mode::Off;
    brief.load.duration = 6s;
    brief.load.plan.rate = 300; // the shop's leak would otherwise start tens of thousands of threads
    m_workspace.form->setProject(brief);
    emit m_workspace.pageWanted(Page::Overview);
    isLoad ? m_campaigns.start(mode) : m_campaigns.scan(false);
    m_workspace.form->setProject(usual);
}

std::optional<Tour::Narration> Tour::needCampaign(CampaignMode mode)
{
    const Engine& engine = m_workspace.engine;
    if (m_folders.contains(mode)) {
        if (m_campaigns.folder() == m_folders[mode])
            return std::nullopt;
        if (!std::exchange(m_opened, true))
            m_campaigns.open(m_folders[mode]);
        if (engine.isBusy())
            return waiting(tr("Opening the stored campaign…"));
        m_folders.erase(mode);
    } else if (!std::exchange(m_launched, true)) {
        launch(mode);
    }
    if (!engine.isBusy())
        return failed(tr("The campaign did not run to its end, so there is nothing to show here yet."));
    return waiting(
        mode == CampaignMode::Explore
            ? tr("The scan is given only the shop and how to log in. It finds the pages and forms, varies what it "
                 "sends, "
                 "and measures each request inside the JVM. What it suspects, it then sends again to be sure.")
            : tr("Now many shoppers come at once, each with a login, and write reviews and place orders."),
        tr("Faults, the gravest first"));
}

const Finding* Tour::featuredFault() const
{
    const auto& faults = m_workspace.results->faults();
    const auto found =
        std::ranges::find(faults, Kind::RepeatedQuery, [](const Fault& fault) { return fault.lead().kind; });
    return found == faults.end() ? nullptr : &found->lead();
}

std::optional<Tour::Narration> Tour::needFault()
{
    if (auto notYet = needCampaign(CampaignMode::Explore))
        return notYet;
    if (m_triage.isReadingCode())
        return waiting(tr("Looking for the shop’s sources…"));
    return featuredFault() ? std::nullopt : std::optional(failed(tr("This scan found no repeated query.")));
}

void Tour::showEvidence(int tab) const
{
    emit m_workspace.pageWanted(Page::Findings);
    m_workspace.results->selectFinding(featuredFault()->id);
    m_workspace.results->findChild<Evidence*>()->setCurrentIndex(tab);
}

Tour::Narration Tour::meetShop()
{
    emit m_workspace.pageWanted(Page::Tour);
    m_stage->showShop(m_frontPage && *m_frontPage ? **m_frontPage : "");
    if (m_frontPage && !*m_frontPage)
        return failed(asSentence(m_frontPage->problem().message));
    if (m_frontPage)
        return {tr("This page has just come from a real Tomcat. The shop has a database, a supplier’s service and a "
                   "login, and it "
                   "looks healthy. It is not, and Basquin will find out why without changing a line of it."),
                tr("The shop")};
    auto settings = m_workspace.form->settings();
    if (!settings)
        return failed(asSentence(settings.problem().message));
    settings->grammar = std::make_shared<const Grammar>(parseTextAlone("/").grammar);
    m_workspace.engine.tryOut(*settings, *recipeAtLine(*settings->grammar, 1, 1), {},
                              [this](const Result<std::shared_ptr<const Trial>>& trial) {
                                  m_frontPage = trial
                                      ? Result((*trial)->rows.back().exchange.value_or(Exchange()).response.body)
                                      : trial.problem();
                              });
    return waiting(tr("The demo shop is starting…"));
}

Tour::Narration Tour::scan()
{
    if (const auto notYet = needCampaign(CampaignMode::Explore))
        return *notYet;
    emit m_workspace.pageWanted(Page::Overview);
    const Summary& summary = m_workspace.results->summary();
    const auto& faults = m_workspace.results->faults();
    const auto isError = [](const Fault& fault) { return fault.lead().kind == Kind::ServerError; };
    const QString reach = summary.coverage
        ? tr(", reached %1% of the shop’s code").arg(qt(fixed(summary.coverage->percent(), 0)))
        : QString();
    return {tr("It sent %1%2, and found %3. Only %4 of them showed as an error code. The marks on the charts say when "
               "each was found.")
                .arg(qt(counted(summary.requests, "request")), reach, qt(counted(std::ssize(faults), "fault")),
                     QString::number(std::ranges::count_if(faults, isError))),
            tr("Faults, the gravest first")};
}

Tour::Narration Tour::openSource()
{
    if (const auto notYet = needFault())
        return *notYet;
    showEvidence(Evidence::SourceTab);
    return {tr("Each fault is named once, at its line: here %1, a query inside a loop. The margin shows which lines "
               "the scan reached.")
                .arg(qt(culpritFrame(featuredFault()->stack))),
            tr("Source pane")};
}

Tour::Narration Tour::showTimeline()
{
    if (const auto notYet = needFault())
        return *notYet;
    showEvidence(Evidence::TimelineTab);
    return {tr("This is one request for %1, from the inside. One query lists the products, and then each product costs "
               "another. "
               "With a full catalogue and a database across a network, that is an outage.")
                .arg(qt(featuredFault()->route)),
            tr("Timeline")};
}

Tour::Narration Tour::showRefusals()
{
    if (const auto notYet = needCampaign(CampaignMode::Load))
        return *notYet;
    emit m_workspace.pageWanted(Page::Redirects);
    const WriteCounts& writes = m_workspace.results->summary().writes;
    if (writes.refused == 0)
        return failed(tr("No write was refused in this run."));
    return {tr("A saved write and a refused one are both a 302, so a load tool counts both as successes. The shop "
               "accepted %1 "
               "and silently refused %2. Click a bar for a request that went there.")
                .arg(qt(counted(writes.accepted, "write")), qt(withThousands(writes.refused))),
            tr("Redirect destinations")};
}

Tour::Narration Tour::showFix()
{
    if (const auto notYet = needFault())
        return *notYet;
    const auto read = [this](const std::string& file) {
        const SourceFile* source = m_workspace.results->campaign().code->sources.find(file);
        return source ? source->read() : Problem{ExitCode::BadInput, "the source " + file + " is not installed"};
    };
    // The shop has the corrected class in the package below.
    const std::string file = placeOfFrame(culpritFrame(featuredFault()->stack)).value_or(SourcePlace()).file;
    const auto before = read(file);
    const auto after = before ? read(std::string(file).insert(file.rfind('/') + 1, "fixed/")) : before;
    if (!after)
        return failed(asSentence(after.problem().message));
    m_stage->showDiff(qt(file), qt(*before), qt(*after));
    emit m_workspace.pageWanted(Page::Tour);
    return {tr("One query with a join takes the place of the loop. The fixed version of the shop runs this class, and "
               "has its other faults corrected too."),
            tr("The fix")};
}

Tour::Narration Tour::replayFaults()
{
    if (const auto notYet = needCampaign(CampaignMode::Explore))
        return *notYet;
    if (!std::exchange(m_replayed, true)) {
        m_workspace.form->target().setDemoFixed(true);
        m_triage.replayAll();
    }
    if (m_workspace.engine.isBusy())
        return waiting(tr("The requests of each fault are being sent again, now to the fixed shop."), tr("Findings"));
    const ShownCampaign& campaign = m_workspace.results->campaign();
    const int64_t all = std::ssize(campaign.faults());
    const int64_t gone =
        std::ranges::count_if(campaign.faults(), [&](const Fault& fault) { return campaign.isGone(fault); });
    if (gone == 0)
        return failed(tr("No fault has been shown to be gone."));
    return {
        (gone == all ? tr("All %1 faults are gone.").arg(all)
                     : tr("%1 of the %2 faults are gone; the others’ rows say what came of them.").arg(gone).arg(all))
            + tr(" That is the whole loop. To run it on your own application, drop its WAR or jar on the Home page."),
        tr("Findings")};
}

} // namespace basquin::ui
