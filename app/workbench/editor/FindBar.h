#pragma once

#include <QTextDocument>
#include <QWidget>

#include <functional>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace basquin::ui {

class Label;

// Finds and replaces plain text in whichever editor is in front.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(std::function<QPlainTextEdit&()> edit);

    void open(bool replacing);
    void findAgain(bool backwards);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QTextDocument::FindFlags flags() const;
    void findFrom(int position, bool backwards);
    void replaceOne();
    void replaceAll();
    void dismiss();

    std::function<QPlainTextEdit&()> m_edit;
    QLineEdit* m_wanted;
    QLineEdit* m_replacement;
    QCheckBox* m_matchCase;
    Label* m_outcome;
    QList<QWidget*> m_replaceRow;
};

} // namespace basquin::ui
