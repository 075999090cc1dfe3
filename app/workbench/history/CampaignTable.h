#pragma once

#include "engine/Background.h"
#include "model/CampaignState.h"
#include "widgets/Table.h"

namespace basquin::ui {

// The campaigns in a folder, the newest first.
class CampaignTable : public Table {
    Q_OBJECT

public:
    CampaignTable();

    // `onShow` is marked, or else left out.
    void list(const QString& parent, const QString& onShow, bool markIt);
    // Empty when there is none.
    QString selectedFolder() const;
    // Empty when there is none, or that campaign cannot be read.
    std::optional<CampaignMode> selectedMode() const;

signals:
    void listed();

private:
    std::map<QString, CampaignMode> m_modes; // by folder
    Background m_reader;
    std::function<void()> m_again; // a request that came while it was reading
};

// Asks which campaign to compare with. Empty if the user cancelled.
QString chooseOtherCampaign(QWidget* window, const QString& parent, const QString& onShow);

} // namespace basquin::ui
