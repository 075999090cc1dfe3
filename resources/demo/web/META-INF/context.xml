<Context>
    <Resource name="jdbc/shop" type="javax.sql.DataSource" driverClassName="org.h2.Driver"
              url="jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1" maxTotal="16" maxIdle="16"/>
    <!-- It has a pool of its own, so that its leak leaves the other pages working. -->
    <Resource name="jdbc/courier" type="javax.sql.DataSource" driverClassName="org.h2.Driver"
              url="jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1" maxTotal="200" maxWaitMillis="20"/>
</Context>
