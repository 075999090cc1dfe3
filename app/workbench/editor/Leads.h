#pragma once

#include "widgets/Label.h"

#include <QStackedWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace basquin::ui {

// Something that a campaign suggests for the grammar.
struct Lead {
    enum class Kind { Flag, Parameter, Header, Lines, Class, Method };

    Kind kind = Kind::Flag;
    std::string text; // a sentence, a name or grammar lines
    std::string route;
    int64_t number = 0; // a flag's line, or the instructions not reached

    bool canBeAdded() const { return kind == Kind::Parameter || kind == Kind::Header || kind == Kind::Lines; }
    bool operator==(const Lead&) const = default;
};

// The leads, by kind.
class Leads : public QStackedWidget {
    Q_OBJECT

public:
    Leads();

    // They are in the order of their kinds.
    void display(std::vector<Lead> leads, const QString& whyNone);

signals:
    void lineChosen(int line);
    void addWanted(const basquin::ui::Lead& lead);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void follow(const QTreeWidgetItem& item, bool adds);

    std::vector<Lead> m_leads;
    QTreeWidget* m_tree;
    Label* m_none = makeHint();
};

} // namespace basquin::ui
