#pragma once

#include <QTextEdit>

namespace basquin::ui {

// A web page, roughly as a browser would lay it out without its style sheets. Nothing is fetched or run, and no link
// leads anywhere.
class PageView : public QTextEdit {
public:
    explicit PageView(const QString& name);

    // In UTF-8.
    void setPage(std::string html);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOutPage();

    std::string m_waiting; // laying it out takes a while, so that waits until it can be seen
};

} // namespace basquin::ui
