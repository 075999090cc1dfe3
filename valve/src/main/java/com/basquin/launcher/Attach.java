package com.basquin.launcher;

import com.basquin.attach.Entry;
import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.util.Objects;

/**
 * Loads the agent into a running JVM, and prints its outcome. Arguments: the process id, the agent's jar, "attach" or
 * "detach", and the packages. The token comes from the environment, and goes through the JVM's own socket.
 */
public final class Attach {
    private Attach() { }

    public static void main(String[] arguments) {
        try {
            VirtualMachine target = VirtualMachine.attach(arguments[0]);
            target.loadAgent(arguments[1], String.join("\n", arguments[2], arguments[3],
                    Objects.toString(System.getenv("BASQUIN_TOKEN"), "")));
            System.out.println(target.getSystemProperties().getProperty(Entry.OUTCOME_PROPERTY));
            target.detach();
        } catch (AttachNotSupportedException | IOException failure) {
            System.out.println("error\n" + failure.getMessage()
                    + "; run this as the JVM's own user, and start the JVM without -XX:+DisableAttachMechanism");
        } catch (AgentLoadException | AgentInitializationException failure) {
            System.out.println("error\n" + failure.getMessage() + "; it needs Java 17 or later, dynamic agent loading, "
                    + "and the right to read " + arguments[1]);
        }
    }
}
