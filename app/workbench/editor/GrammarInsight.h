#pragma once

#include "grammar/Parser.h"
#include "widgets/StyledText.h"

class QListWidget;

namespace basquin::ui {

class Label;

// Requests that the grammar could send. Any thread may call it.
QList<Paragraph> sampleRequests(const ParsedGrammar& parsed, uint64_t seed);

// Beside the editor: the grammar's mistakes, and a sample of its requests.
class GrammarInsight : public QWidget {
    Q_OBJECT

public:
    GrammarInsight();

    void display(const ParsedGrammar& parsed, const QList<Paragraph>& sample);

signals:
    void spanChosen(const basquin::Span& span);
    void anotherSampleWanted();

private:
    std::vector<Diagnostic> m_diagnostics;
    Label* m_verdict;
    QListWidget* m_list;
    StyledText* m_sample = new StyledText("Sample requests");
};

} // namespace basquin::ui
