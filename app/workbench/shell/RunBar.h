#pragma once

#include "campaign/Campaign.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace basquin::ui {

class Engine;
class Label;
class PrimaryButton;

// Above every page: what would run, how far it is, and the buttons that start, pause and stop it.
class RunBar : public QWidget {
    Q_OBJECT

public:
    explicit RunBar(Engine& engine);

    CampaignMode mode() const;
    void describe(const QString& title, const QString& subtitle);
    void addActionsTo(QMenu* menu) const;

signals:
    void startWanted();
    void modeChanged();

private:
    void refresh();
    void showProgress(const Snapshot& snapshot);

    Engine& m_engine;
    std::optional<Duration> m_duration; // of the running campaign
    Label* m_title;
    Label* m_subtitle;
    Label* m_progress;
    QComboBox* m_mode;
    PrimaryButton* m_startOrStop;
    QAction* m_start;
    QAction* m_pause;
    QAction* m_finish;
    QAction* m_stop;
    bool m_sending = false; // neither starting nor in triage
};

} // namespace basquin::ui
