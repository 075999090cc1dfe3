#pragma once

#include "model/Finding.h"
#include "model/Summary.h"

namespace basquin {

// For bash, with the input that is shown in brief. A plain route is one curl command. Anything else is a script that
// logs in, redoes the captures and reads ${env:NAME} when it runs. With no request to send, it is a comment.
std::string curlScript(const Finding& finding, const std::string& baseUrl);

// Where to send it once the campaign has ended: a server that it launched has gone, and 'basquin serve' takes its
// place.
std::string lastingUrlOf(const TargetSummary& target);
// For an issue tracker. What came from a target or a grammar stays text.
std::string findingMarkdown(const Finding& finding);

} // namespace basquin
