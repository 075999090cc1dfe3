#pragma once

namespace basquin::ui {

// Makes the text of every window so many steps larger than the desktop's, with the room that it needs.
void setZoom(int steps);
int zoom();

} // namespace basquin::ui
