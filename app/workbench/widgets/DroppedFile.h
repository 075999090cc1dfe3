#pragma once

#include <QDropEvent>
#include <QMimeData>

namespace basquin::ui {

// Empty unless it is a local file or folder.
inline QString droppedFile(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace basquin::ui
