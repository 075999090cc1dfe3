#pragma once

#include "grammar/Completion.h"

#include <QCompleter>

class QKeyEvent;
class QPlainTextEdit;

namespace basquin::ui {

// The list of choices under the cursor. Choosing one types it.
class CompletionPopup : public QCompleter {
public:
    explicit CompletionPopup(QPlainTextEdit* edit);

    // With no choices, it closes.
    void offer(const Completions& completions);
    bool isOpen() const;
    // The editor must leave these keys alone.
    bool wants(const QKeyEvent& key) const;

private:
    void insert(const QString& choice);

    QPlainTextEdit* m_edit;
    QString m_typed;
};

} // namespace basquin::ui
