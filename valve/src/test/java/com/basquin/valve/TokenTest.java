package com.basquin.valve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** The signatures were computed with Python's hashlib, from the recipe in docs/protocol.md. */
class TokenTest {
    private static final Token TOKEN = new Token("secret\n");
    private static final String AT_1000 = "1000.da874024756b48b8cb1cf22007a4756c";
    private static final String PROOF = "proof=" + AT_1000 + ";run=abc";

    @Test
    void tokenItselfAllowsEveryRun() {
        assertEquals(Access.EVERY_RUN, TOKEN.check("secret", 0));
        assertTrue(Access.EVERY_RUN.allowsRun("") && Access.EVERY_RUN.allowsRequest("any-1"));
        assertEquals(Access.NO_TOKEN, TOKEN.check(null, 0));
        for (String other : new String[] {"", "secre", "secrets", "SECRET"}) {
            assertEquals(Access.WRONG_TOKEN, TOKEN.check(other, 0), other);
        }
    }

    @Test
    void unsetTokenAllowsNothing() {
        assertEquals(Access.NOT_CONFIGURED, new Token(" ").check("", 0));
        assertFalse(Access.NOT_CONFIGURED.allowsRequest("abc-1"));
    }

    @Test
    void proofAllowsItsOwnRunAlone() {
        Access access = TOKEN.check(PROOF, 1000);
        assertTrue(access.allowsRun("abc") && access.allowsRequest("abc-7"));
        for (String other : new String[] {null, "", "ab", "abcd", "abc-1"}) {
            assertFalse(access.allowsRun(other), other);
            assertFalse(access.allowsRequest(other == null ? null : other + "-7"), other);
        }
        assertTrue(new Token("x".repeat(32)).check("proof=1000.64ad9742ace1a5cd131d6337f672cc32;run=abc", 1000)
                .allowsRun("abc"));
    }

    @Test
    void greetingAllowsNoRun() {
        Access access = TOKEN.check("proof=1000.e6f5fcc231eed716fdbabdd1a23012af;run=", 1000);
        assertTrue(access.granted());
        assertFalse(access.allowsRun("") || access.allowsRequest("7"));
    }

    @Test
    void proofGoesStaleThoughItIsRemembered() {
        assertTrue(TOKEN.check(PROOF, 970).granted() && TOKEN.check(PROOF, 1090).granted());
        assertEquals(Access.STALE_PROOF, TOKEN.check(PROOF, 969));
        assertEquals(Access.STALE_PROOF, TOKEN.check(PROOF, 1091));
    }

    @Test
    void oneProofServesReplicasWithDifferentClocks() {
        String both = "proof=" + AT_1000 + ",5000.2808f9ce59c79bc8ac692d4b4014efab;run=abc";
        assertTrue(TOKEN.check(both, 1000).granted() && TOKEN.check(both, 5000).granted());
        assertEquals(Access.STALE_PROOF, TOKEN.check(both, 3000));
    }

    @Test
    void alteredProofIsWrong() {
        for (String altered : new String[] {PROOF.replace("run=abc", "run=abd"), PROOF.replace("1000.", "1001."),
            PROOF.replace(";", ",5000." + "0".repeat(32) + ";"), "proof=;run=abc", "proof=" + AT_1000}) {
            assertEquals(Access.WRONG_TOKEN, TOKEN.check(altered, 1000), altered);
        }
    }

    @Test
    void strangerIsShownNothingThatDependsOnTheToken() {
        assertEquals("1000", TOKEN.clockFor(Access.NO_TOKEN, 1000));
        assertEquals("1000", TOKEN.clockFor(Access.WRONG_TOKEN, 1000));
        assertEquals("1000.a5c78a79ae86c29a9f20e54ca5be47f3", TOKEN.clockFor(TOKEN.check(PROOF, 1000), 1000));
        assertEquals("5000.e27d6a3e99d43d09df425a636507b958", TOKEN.clockFor(TOKEN.check(PROOF, 5000), 5000));
    }
}
