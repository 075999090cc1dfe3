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
    const CampaignSetup& setup() const { return m_setup; }
    // The campaign whose findings it began with, if it was started here as a retest in that mode.
    std::string retested(CampaignMode mode) const { return mode == m_startedMode ? m_retested : ""; }

    // These do nothing while the engine is busy.
    void start(CampaignMode mode, const QString& toRetest = {});
    // Of the form's target. The editor's grammar only gives the login, unless an account is asked for instead.
    void scan(bool asksForAccount);
    // Starts the present set-up in a past campaign's mode, with the inputs of its findings first.
    void retest(const QString& folder, CampaignMode mode);
    void loadTestCorpus();
    void open(const QString& folder);
    // The campaign in that folder has been renamed, or with nowhere to go, deleted.
    void noteMoved(const QString& folder, const QString& to);

signals:
    void folderChanged();
    // A campaign has begun, ended, been opened or moved, so its folder is worth reading.
    void contentsChanged();

private:
    // Null if it has errors, which are then shown.
    std::shared_ptr<const Grammar> grammarToStartWith();
    void launch(CampaignSettings settings, const Grammar& grammar, const std::string& corpusFolder,
                std::set<std::string> variables = {});
    void takeDiscoveredGrammar();
    void show(const QString& folder, const std::string& retested = {});
    void follow(const std::map<std::string, std::string>& folders);
    void onSnapshot(const Snapshot& snapshot);
    void onCampaignEnded(const Result<CampaignResult>& result);
    void onCampaignRead(const std::string& folder, const Result<StoredCampaign>& campaign);
    void conclude(const Summary& summary, const std::vector<Finding>& findings);
    void showLine(int line);
    void declare(const std::string& route, const std::string& destination, bool accepted);

    Workspace& m_workspace;
    ProjectController& m_project;
    QString m_folder;
    std::string m_retested;
    CampaignMode m_startedMode = CampaignMode::Explore;
    bool m_scanning = false;
    bool m_refusedForErrors = false;
    CampaignSetup m_setup;
};

} // namespace basquin::ui
