#include "control/Workspace.h"

#include "editor/GrammarPage.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "tryit/TrialPane.h"

namespace basquin::ui {

Workspace::Workspace(QWidget* owner)
    : window(owner)
    , form(new SetupForm)
    , editor(new GrammarPage)
    , trial(new TrialPane)
    , results(new ResultsPage)
    , consent(owner)
{
    editor->setTrialPane(trial);
    trial->hide();
}

} // namespace basquin::ui
