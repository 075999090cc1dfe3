#pragma once

#include "report/CampaignCode.h"

#include <QStackedWidget>

class QPushButton;

namespace basquin::ui {

class EmptyState;
class Label;
class SourceEdit;

// One line of the application in its file, or why that cannot be shown.
class SourcePane : public QStackedWidget {
    Q_OBJECT

public:
    struct Subject {
        std::shared_ptr<const CampaignCode> code; // null while it is being read
        std::optional<SourcePlace> place;
        std::string startedAt; // the campaign
        std::map<int, double> costShares; // by line
        QString costName;

        bool operator==(const Subject&) const = default;
    };

    explicit SourcePane(const QString& name);

    // The same subject again leaves the view as it is. False when there is no source to show.
    bool display(const Subject& subject);

signals:
    void lineChosen(int line);
    void folderWanted();

private:
    bool explain(const QString& title, const QString& text);

    std::optional<Subject> m_subject;
    QString m_path;
    Label* m_name;
    Label* m_changed;
    QPushButton* m_open;
    SourceEdit* m_edit;
    EmptyState* m_empty;
};

// For each line of the file, the share of the profile that passes through it.
std::map<int, double> costSharesIn(const std::string& file, const std::vector<WeightedStack>& profile);

} // namespace basquin::ui
