#pragma once

#include "campaign/Campaign.h"
#include "widgets/Card.h"

class QPushButton;

namespace basquin::ui {

class StyledText;

// The form as a command to copy, or what is missing before there is one.
class CommandBar : public Card {
public:
    CommandBar();

    // A path is empty when no file holds what the window shows.
    void display(Result<CampaignSettings> settings, const QString& grammarPath, const QString& projectPath);

private:
    QString m_text;
    StyledText* m_command;
    QPushButton* m_copy;
};

} // namespace basquin::ui
