#pragma once

#include "control/Page.h"
#include "engine/Engine.h"
#include "setup/Consent.h"

namespace basquin::ui {

class GrammarPage;
class ResultsPage;
class SetupForm;
class TrialPane;

// What the controllers of one window share. The window lays the widgets out, and so comes to own them.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QWidget* owner);

    QWidget* const window;
    SetupForm* const form;
    GrammarPage* const editor;
    TrialPane* const trial;
    ResultsPage* const results;
    Consent consent;
    Engine engine;

signals:
    void pageWanted(basquin::ui::Page page);
    void statusChanged(const QString& status);
};

} // namespace basquin::ui
