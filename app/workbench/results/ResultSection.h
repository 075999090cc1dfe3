#pragma once

#include "results/SentInput.h"
#include "results/ShownCampaign.h"

#include <QWidget>

namespace basquin::ui {

// One page of a campaign's results. It is refreshed only while it can be seen.
class ResultSection : public QWidget {
    Q_OBJECT

public:
    explicit ResultSection(const ShownCampaign& campaign)
        : m_campaign(campaign)
    {
    }

    virtual void refresh() = 0;
    // Drops what belonged to the last campaign.
    virtual void forget() = 0;

signals:
    void findingWanted(const std::string& id);
    void routeWanted(const std::string& route);
    void redirectsWanted(const std::string& route);
    void lineWanted(int line);
    void sourceFolderWanted();
    void resendWanted(const basquin::ui::SentInput& input);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

    const ShownCampaign& m_campaign;
};

} // namespace basquin::ui
