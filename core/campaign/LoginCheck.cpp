#include "campaign/LoginCheck.h"

#include "target/LoginProof.h"

namespace basquin {
namespace {

constexpr int64_t denialsForDoubt = 5;
constexpr Duration maxLoginCheck = std::chrono::seconds(20);

} // namespace

bool loginIsInDoubt(const CampaignRecord& record)
{
    return record.tally.deniedAfterLogin >= denialsForDoubt && !record.loginChecked;
}

void checkLogin(Inspection& inspection)
{
    CampaignRecord& record = inspection.record;
    const bool denied = record.tally.deniedAfterLogin > 0;
    if (!record.summary.login || inspection.mustStop() || (!denied && record.settings.triage == Duration())
        || std::exchange(record.loginChecked, true))
        return;
    std::vector<Recipe> recipes;
    bool hasWrites = false;
    bool writeServed = false;
    for (const InputSource& source : inspection.inputs) {
        if (!inspection.hasShown(source, harmsTarget))
            recipes.push_back(source.draw());
        for (const auto& step : source.steps) {
            hasWrites |= step->isWrite();
            writeServed |= step->isWrite() && record.tally.route(record.routes.numberOf(step->route)).served > 0;
        }
    }
    Prober stranger(inspection.target, record.settings.environment, record.routes, record.secrets);
    inspection.setDeadline(inspection.target.now() + maxLoginCheck);
    LoginProof proof = proveLogin(stranger, inspection.prober(), recipes, inspection.waiting());
    inspection.setDeadline(std::nullopt);
    // A write cannot be tried without the login, so one that is served may be its effect.
    if (proof.state == LoginProof::State::Disproved && writeServed)
        proof = {LoginProof::State::Unproved, "some pages still ask for it, while writes are served"};
    else if (proof.state == LoginProof::State::Unproved && denied && hasWrites && !writeServed)
        proof = {LoginProof::State::Disproved,
                 "the login has no effect: the application still asks for one straight after it"};
    record.summary.login = proof;
    if (proof.state == LoginProof::State::Disproved)
        record.fail(proof.reason + "; check its user and password");
}

} // namespace basquin
