#pragma once

#include "results/ResultSection.h"

class QPushButton;

namespace basquin::ui {

class CoverageTree;
class EmptyState;
class RowsModel;
class SourcePane;
class Table;

// What was reached and what was not, down to the line, and the inputs that the search kept for getting there.
class CoveragePage : public ResultSection {
    Q_OBJECT

public:
    explicit CoveragePage(const ShownCampaign& campaign);

    void refresh() override;
    void forget() override;

private:
    void listInputs();
    void showRow();
    void showInput();
    void showLine(int line);
    void describeInput(const CorpusItem* input, Paragraph lead);

    std::shared_ptr<const CampaignCode> m_code;
    std::string m_file;
    const CorpusItem* m_input = nullptr;
    CoverageTree* m_tree;
    RowsModel* m_inputRows;
    Table* m_inputs;
    SourcePane* m_source;
    StyledText* m_account;
    QPushButton* m_resend;
    QWidget* m_content = nullptr;
    EmptyState* m_empty;
};

} // namespace basquin::ui
