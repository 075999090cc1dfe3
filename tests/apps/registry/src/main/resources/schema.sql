create table club (id int auto_increment primary key, name varchar(4000), code varchar(4000), password varchar(40));
create table member (id int auto_increment primary key, club int, name varchar(4000));
create table note (id int auto_increment primary key, title varchar(4000));
insert into club (name, code, password) values ('Quoits of Ulverby', 'QUO-100', 'stored-Passw0rd-9z'),
    ('Skittles', 'SKI-200', 'stored-Passw0rd-9z');
insert into member (club, name) values (1, 'First'), (2, 'Second');
insert into note (title) values ('Rules'), ('Dues');
