#pragma once

class QWidget;

namespace basquin::ui {

// The manual's page on grammars, in a window that stays beside the editor.
void showGrammarReference(QWidget* parent);

} // namespace basquin::ui
