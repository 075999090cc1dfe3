<Context>
    <Resource name="jdbc/shop" auth="Container" type="javax.sql.DataSource" url="jdbc:absent:"/>
</Context>
