#pragma once

#include "import/Import.h"

#include <QWidget>

class QDialogButtonBox;
class QPushButton;
class QStackedWidget;

namespace basquin::ui {

class Banner;
class EmptyState;
class GrammarEdit;

// A draft with its notes, or why there is none, and the buttons that take it.
class DraftPreview : public QWidget {
public:
    // With a grammar open, the draft is added to that unless the user says otherwise.
    DraftPreview(QDialogButtonBox& buttons, bool canMerge);

    void showMessage(const QString& title, const QString& text);
    void showDraft(const Draft& draft);
    // What is on show is out of date, but stays until the next is there, so that nothing flickers.
    void setStale(bool stale);

    const Draft& draft() const { return m_draft; }
    bool merges() const { return m_merges; }

private:
    Draft m_draft;
    bool m_merges;
    Banner* m_notes;
    QStackedWidget* m_views;
    EmptyState* m_message;
    GrammarEdit* m_text;
    QList<QPushButton*> m_takers;
};

} // namespace basquin::ui
