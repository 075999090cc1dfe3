#pragma once

#include "widgets/Card.h"

class QPushButton;

namespace basquin::ui {

class Label;

// What the tour says, under the page that it is showing.
class TourBar : public Card {
    Q_OBJECT

public:
    enum class Progress { Waiting, Done, Failed };

    TourBar();

    void display(int step, int steps, const QString& title, const QString& text, Progress progress);

signals:
    void backWanted();
    void nextWanted();
    void retryWanted();
    void skipWanted();

private:
    Label* m_title;
    Label* m_count;
    Label* m_text;
    QPushButton* m_skip;
    QPushButton* m_back;
    QPushButton* m_next;
    Progress m_progress = Progress::Done;
};

} // namespace basquin::ui
