#pragma once

#include "control/Workspace.h"

namespace basquin::ui {

class ProjectController;

// Takes the form and the editor to the engine, and what the engine says to the pages.
class CampaignController : public QObject {
    Q_OBJECT

public:
    CampaignController(Workspace& workspace, ProjectController& project);

    // Of the campaign on show; empty when there is none.
    const QString& folder() const { return m_folder; }

    // These do nothing while the engine is busy.
    void start(CampaignMode mode);
    void loadTestCorpus();
    void open(const QString& folder);
    void replay(const Finding& finding, bool minimise);

signals:
    void folderChanged();

private:
    void launch(CampaignSettings settings, const Grammar& grammar, const std::string& corpusFolder);
    void show(const QString& folder);
    void onSnapshot(const Snapshot& snapshot);
    void onCampaignEnded(const Result<CampaignResult>& result);
    void onCampaignRead(const std::string& folder, const Result<StoredCampaign>& campaign);
    void conclude(const Summary& summary, const std::vector<Finding>& findings);
    void showLine(int line);
    void declare(const std::string& route, const std::string& destination, bool accepted);

    Workspace& m_workspace;
    ProjectController& m_project;
    QString m_folder;
    CampaignSetup m_setup;
};

} // namespace basquin::ui
