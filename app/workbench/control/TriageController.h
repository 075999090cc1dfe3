#pragma once

#include "control/Workspace.h"
#include "results/SentInput.h"

namespace basquin::ui {

class CampaignController;

// What is done with the campaign on show once it has findings: replaying, resending, and finding its sources.
class TriageController : public QObject {
    Q_OBJECT

public:
    TriageController(Workspace& workspace, CampaignController& campaigns);

    // It does nothing while the engine is busy.
    void replay(std::vector<Finding> findings, bool minimise);
    void replayAll();
    // Looks for the code again if Set-up names other sources by now. It is not for each key, since "/" is on the way
    // to every path.
    void followSources();
    bool isReadingCode() const { return m_reader.isBusy(); }

signals:
    void codeRead();

private:
    // The campaign's, once the user has agreed to its target.
    std::optional<CampaignSetup> allowedSetup();
    void resend(SentInput input);
    void readCode();
    void chooseSourceFolder();

    Workspace& m_workspace;
    CampaignController& m_campaigns;
    std::vector<std::string> m_sources; // Set-up's, when the code was last read
    bool m_codeIsStale = false;
    Background m_reader;
};

} // namespace basquin::ui
