#pragma once

#include "project/CampaignSettings.h"
#include "widgets/Card.h"

class QPushButton;

namespace basquin::ui {

class Label;
class StyledText;

// The form as a command to copy, or what is missing before there is one.
class CommandBar : public Card {
public:
    CommandBar();

    // The grammar's or the project's path is empty when no file holds what the window shows.
    void display(const Result<CampaignSettings>& settings);

private:
    QString m_text;
    StyledText* m_command;
    Label* m_note;
    QPushButton* m_copy;
};

} // namespace basquin::ui
