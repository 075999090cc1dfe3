#pragma once

#include "widgets/Theme.h"

#include <QWidget>

namespace basquin::ui {

// A right-aligned legend. Changing it moves nothing, and what does not fit is left out from the left.
class Readout : public QWidget {
public:
    struct Entry {
        QString text;
        std::optional<Tone> swatch;

        bool operator==(const Entry&) const = default;
    };

    Readout();

    void setEntries(const QList<Entry>& entries);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Entry> m_entries;
};

} // namespace basquin::ui
