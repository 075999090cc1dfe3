#pragma once

namespace basquin {

class Recorder;
class Target;

// What its valve says of it, and what therefore cannot be measured.
void recordFactsOf(const Target& target, Recorder& recorder);

} // namespace basquin
