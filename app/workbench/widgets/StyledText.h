#pragma once

#include "widgets/Theme.h"

#include <QTextBrowser>

namespace basquin::ui {

struct Paragraph {
    enum class Style { Prose, Heading, Code, StrongCode };

    QString text;
    Style style = Style::Prose;
    Tone tone = Tone::Normal;
    QString lead; // stands before the text, in bold; it then takes the tone instead of the text

    QString link; // what a click on the text reports

    bool operator==(const Paragraph&) const = default;
};

// Selectable, read-only text that is styled from outside, so nothing in it is ever taken for markup.
class StyledText : public QTextBrowser {
    Q_OBJECT

public:
    explicit StyledText(const QString& name);

    // The same paragraphs again leave the selection alone, and different ones keep the scroll position.
    void setParagraphs(const QList<Paragraph>& paragraphs);
    void scrollToStart();

signals:
    void linkChosen(const QString& link);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();

    QList<Paragraph> m_paragraphs;
};

} // namespace basquin::ui
