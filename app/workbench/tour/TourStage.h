#pragma once

#include <QStackedWidget>

namespace basquin::ui {

class PageView;
class Panel;
class StyledText;

// What the tour shows that no page of the window does: the shop itself, and a fix.
class TourStage : public QStackedWidget {
public:
    TourStage();

    void showShop(const std::string& html);
    // Line by line, from the class's comment on.
    void showDiff(const QString& title, const QString& before, const QString& after);

private:
    PageView* m_shop;
    StyledText* m_diff;
    ui::Panel* m_diffPanel;
};

} // namespace basquin::ui
