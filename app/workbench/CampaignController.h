#pragma once

#include "engine/Engine.h"
#include "setup/Consent.h"

namespace basquin::ui {

class GrammarPage;
class ResultsPage;
class SetupForm;

QString campaignsFolder();

// Takes the form and the editor to the engine, and what the engine says to the results.
class CampaignController : public QObject {
    Q_OBJECT

public:
    CampaignController(QWidget* window, SetupForm* form, GrammarPage* editor, ResultsPage* results);

    Engine& engine() { return m_engine; }
    void start();
    void open(const QString& folder);

signals:
    void pageWanted(QWidget* page);
    void statusChanged(const QString& status);

private:
    void onCampaignEnded(const Result<CampaignResult>& result);
    void onCampaignRead(const std::string& folder, const Result<StoredCampaign>& campaign);
    void replay(const Finding& finding);
    void showLine(int line);
    void showFolder();

    QWidget* m_window;
    SetupForm* m_form;
    GrammarPage* m_editor;
    ResultsPage* m_results;
    Consent m_consent;
    // Of the campaign on show.
    std::string m_folder;
    CampaignSetup m_setup;
    Engine m_engine;
};

} // namespace basquin::ui
