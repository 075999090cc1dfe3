#pragma once

#include "grammar/Renderer.h"
#include "http/CookieJar.h"
#include "http/Origin.h"
#include "http/Response.h"
#include "http/SecretMasker.h"

namespace basquin {

// What became of a write that raised no error.
enum class Verdict { None, Accepted, Refused, Unknown };

// One visitor: given a recipe and then each response, it says which request comes next. It does no I/O, and explore,
// load and replay all use it.
class Conversation {
public:
    // Those that are only read are followed all the same in a login, and for a capture that has not bound.
    enum class Redirects { Follow, Read };

    static constexpr int maxHops = 20;
    static constexpr int recipesPerLogin = 200;

    // What one response meant.
    struct Outcome {
        int hop = 0;
        bool inLogin = false;
        std::string destination; // of a redirect
        bool redirectLoop = false;
        // Set with the response that ends a write; the destination is that of its first redirect.
        Verdict verdict = Verdict::None;
        bool guessed = false;
        std::string writeDestination;
        std::vector<const Capture*> unbound; // set with the response that ends the step
        // Also set with that response. A step that is not served was turned away, or its answer was not the
        // application's.
        bool served = false;
        bool needsLogin = false; // it was turned away as a stranger is
        bool deniedAfterLogin = false; // it says that we are logged out, straight after a login
    };

    Conversation(Origin origin, Environment environment, Redirects redirects, SecretMasker& secrets);

    // Without a login, each recipe starts with an empty cookie jar.
    void start(Recipe recipe);
    // The next recipe gets an empty cookie jar and logs in again.
    void forget() { m_loggedIn = false; }

    // Null when the recipe is over.
    const Request* next();
    const Outcome& receive(const Response& response);

    // With the login's rules as this cookie jar bound them.
    const Recipe& recipe() const { return m_recipe; }
    // Of the request that next() gave.
    const Step& step() const { return *currentSteps()[m_stepIndex]; }
    size_t stepIndex() const { return m_stepIndex; }
    int hop() const { return m_hop; }
    bool inLogin() const { return m_inLogin; }
    bool needsBody() const;

    // The steps of this recipe that were skipped because a capture had not bound.
    const std::vector<const Step*>& skipped() const { return m_skipped; }
    // Why the login failed, which ends the recipe.
    const std::optional<std::string>& loginFailure() const { return m_loginFailure; }
    const Captures& captures() const { return m_captures; }

private:
    enum class Phase { BeforeStep, BeforeHop, AfterStep, Relogin, Over };

    const Steps& currentSteps() const { return m_inLogin ? m_recipe.login->steps : m_recipe.steps; }
    void beginLogin();
    void finishLogin();
    void beginSteps();
    bool prepareStep();
    void addCookies(Request& request) const;
    bool awaitsCapture() const;
    void absorb(const Response& response);
    bool follow(const Response& response);
    bool saysLoggedOut(const Response& response) const;
    void judgeService(const Response& response, bool loggedOut);
    void judgeWrite(const Response& response);
    void judgeLoginStep(const Response& response);
    void failLogin(const std::string& cause);

    Origin m_origin;
    Environment m_environment;
    Redirects m_redirects;
    NonceSource m_nonces;
    SecretMasker& m_secrets;
    bool m_everServed = false;

    // The cookie jar's lifetime.
    CookieJar m_cookies;
    bool m_loggedIn = false;
    int m_recipesSinceLogin = 0;
    Captures m_loginCaptures;
    std::vector<Binding> m_loginBindings;

    // The recipe's.
    Recipe m_recipe;
    std::string m_nonce;
    Captures m_captures;
    std::vector<const Step*> m_skipped;
    std::optional<std::string> m_loginFailure;
    bool m_inLogin = false;
    size_t m_stepIndex = 0;
    Phase m_phase = Phase::Over;

    // The step's.
    Request m_request;
    Request m_nextHop;
    Pairs m_stepHeaders; // without the jar's cookies
    int m_hop = 0;
    std::vector<std::string> m_chain;
    std::string m_firstDestination;
    bool m_sentToLogin = false;
    bool m_accepted = false;
    bool m_refused = false;
    Outcome m_outcome;
};

} // namespace basquin
