BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0024');
CREATE TABLE bars (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	pending BOOLEAN NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "bars" VALUES(1152921504606847076,2305843009213693974,0);
CREATE TABLE bests (
	guild_id BIGINT NOT NULL, 
	variant TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	total INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, variant, user_id)
);
INSERT INTO "bests" VALUES(1152921504606846976,'base',2305843009213693952,0);
INSERT INTO "bests" VALUES(1152921504606846976,'base',2305843009213693953,-6);
INSERT INTO "bests" VALUES(1152921504606847076,'base',2305843009213693972,-10);
INSERT INTO "bests" VALUES(1152921504606847076,'base',2305843009213693973,-9);
CREATE TABLE board_keys (
	user_id BIGINT NOT NULL, 
	serial BIGINT NOT NULL, 
	PRIMARY KEY (user_id)
);
CREATE TABLE cards (
	game_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	PRIMARY KEY (game_id, channel_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE cup_entrants (
	cup_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT, 
	name TEXT NOT NULL, 
	out TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	"group" INTEGER NOT NULL, 
	PRIMARY KEY (cup_id, number), 
	FOREIGN KEY(cup_id) REFERENCES cups (id) ON DELETE CASCADE
);
INSERT INTO "cup_entrants" VALUES(1,1,2305843009213693972,'Di','',1,0);
INSERT INTO "cup_entrants" VALUES(1,2,2305843009213693973,'さくら','',2,0);
CREATE TABLE cup_matches (
	cup_id INTEGER NOT NULL, 
	stage INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	sides TEXT NOT NULL, 
	game_id INTEGER, 
	corrected BOOLEAN NOT NULL, 
	PRIMARY KEY (cup_id, stage, number), 
	FOREIGN KEY(cup_id) REFERENCES cups (id) ON DELETE CASCADE
);
INSERT INTO "cup_matches" VALUES(1,1,1,'[{"player": 1, "outcome": "", "score": 0, "errors": 0, "scoreless": false, "idle": false, "ruled": false}, {"player": 2, "outcome": "", "score": 0, "errors": 0, "scoreless": false, "idle": false, "ruled": false}]',11,0);
CREATE TABLE cups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	starts_at BIGINT, 
	alarm_at BIGINT, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	prize TEXT NOT NULL, 
	threads TEXT NOT NULL, 
	pace INTEGER NOT NULL, 
	stages INTEGER NOT NULL, 
	stage INTEGER NOT NULL, 
	bracket_from INTEGER NOT NULL, 
	champion INTEGER, 
	paused BOOLEAN NOT NULL, 
	makes_threads BOOLEAN NOT NULL
);
INSERT INTO "cups" VALUES(1,1152921504606847076,1152921504606847077,1728000000,0,'Winter cup','knockout','base','closing','null','[]',86400,1,1,1,NULL,0,0);
CREATE TABLE daily_reminders (
	user_id BIGINT NOT NULL, 
	time_of_day INTEGER NOT NULL, 
	last_day INTEGER NOT NULL, 
	unanswered INTEGER NOT NULL, 
	alarm_at BIGINT NOT NULL, 
	channel_id BIGINT, 
	PRIMARY KEY (user_id)
);
CREATE TABLE deals (
	"key" TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	longest TEXT NOT NULL, 
	rolls TEXT NOT NULL, 
	day INTEGER, 
	expert INTEGER, 
	PRIMARY KEY ("key")
);
INSERT INTO "deals" VALUES('b4bc551beb31c9fd0875bcd0c4ceb0f5','base','classic','["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR..", "RR.. HH.. HHH. H.R.", "HH.. HH.. H.H. H.R.", "RRR. HHH. R.R. HRHRo", "H.H. RRR. HH.. H.R.", "H.H. H.H. RRR. H.R."]',20000,NULL);
INSERT INTO "deals" VALUES('bbe8c0e9e4d2ea88ed9a5cd09c127a38','base','classic','["RR.. RRR. HHH. H.R.", "HH.. H.H. RRR. HR..", "H.H. RRR. HH.. HR..", "HH.. HHH. R.R. HRHRo", "H.H. HH.. RRR. H.R.", "H.H. RR.. RRR. H.R.", "RR.. RRR. H.H. HRHRo"]',NULL,NULL);
CREATE TABLE dice_cards (
	code TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	posted_at BIGINT NOT NULL, 
	PRIMARY KEY (code, channel_id), 
	FOREIGN KEY(code) REFERENCES dice_codes (code) ON DELETE CASCADE
);
CREATE TABLE dice_codes (
	code TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	place_id BIGINT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "dice_codes" VALUES('4APF2-GPJ4A','bbe8c0e9e4d2ea88ed9a5cd09c127a38',1152921504606847076);
CREATE TABLE dice_entrants (
	code TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	entered_at BIGINT NOT NULL, 
	PRIMARY KEY (code, user_id), 
	FOREIGN KEY(code) REFERENCES dice_codes (code) ON DELETE CASCADE
);
INSERT INTO "dice_entrants" VALUES('4APF2-GPJ4A',2305843009213693972,'Di',1728000000);
INSERT INTO "dice_entrants" VALUES('4APF2-GPJ4A',2305843009213693973,'さくら',1728000000);
CREATE TABLE entries (
	guild_id BIGINT NOT NULL, 
	day INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, checked_at BIGINT DEFAULT '0' NOT NULL, gone BOOLEAN DEFAULT 0 NOT NULL, struck BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, day, user_id)
);
INSERT INTO "entries" VALUES(1152921504606846976,20000,2305843009213693953,'Ben',0,0,0);
CREATE TABLE first_attempts (
	user_id BIGINT NOT NULL, 
	dice TEXT NOT NULL, 
	game_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, dice), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "first_attempts" VALUES(2305843009213693953,'b4bc551beb31c9fd0875bcd0c4ceb0f5',5);
INSERT INTO "first_attempts" VALUES(2305843009213693972,'bbe8c0e9e4d2ea88ed9a5cd09c127a38',9);
INSERT INTO "first_attempts" VALUES(2305843009213693973,'bbe8c0e9e4d2ea88ed9a5cd09c127a38',9);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	trouble TEXT NOT NULL, 
	guild_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	host_id BIGINT, 
	created_at BIGINT NOT NULL, 
	deadline BIGINT, 
	think_at BIGINT, 
	alarm_at BIGINT, 
	rules_version INTEGER NOT NULL, 
	day INTEGER, 
	rematch_id INTEGER, 
	round INTEGER NOT NULL, 
	reminded BOOLEAN NOT NULL, 
	rolls TEXT NOT NULL, 
	deal TEXT NOT NULL
, parent_id BIGINT, active_at BIGINT DEFAULT '0' NOT NULL, proposal TEXT DEFAULT 'null' NOT NULL, news TEXT DEFAULT '[]' NOT NULL, setup TEXT DEFAULT '{}' NOT NULL, cup_id INTEGER, options TEXT DEFAULT 'null' NOT NULL, clock TEXT DEFAULT 'null' NOT NULL, closing BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "games" VALUES(1,'table','finished','base','',1152921504606846976,1152921504606846977,NULL,1728000000,NULL,NULL,NULL,1,NULL,NULL,7,0,'["R.R. R.R. H.H. HR..", "RR.. R.R. R.R. HR..", "R.R. HHH. RR.. H.R.", "RR.. HH.. HHH. H.R.", "H.H. RR.. HHH. H.R.", "RRR. RR.. HH.. HR..", "H.H. RRR. H.H. HR.."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "base", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','null',0);
INSERT INTO "games" VALUES(2,'table','playing','lava','',1152921504606846976,1152921504606846977,NULL,1728000000,1728086400,NULL,1728064800,1,NULL,NULL,4,0,'["HHH. R.R. RR.. HRHRo L.L. LLL.", "HHH. RR.. RRR. H.R. HLH. LLL.", "R.R. RR.. HHH. HRHRo HLH. LL..", "H.H. RRR. R.R. HR.. RLR. RLR."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "lava", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "revisit", "hints": false, "invite": false, "latecomers": true, "holidays": true}','{"pace": 86400, "deadline": 1728086400, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',0);
INSERT INTO "games" VALUES(3,'table','playing','meteor','',1152921504606846976,1152921504606846977,NULL,1728000000,1728086400,NULL,1728064800,1,NULL,NULL,4,0,'["H.H. RR.. R.R. HR.. E3", "HHH. RRR. H.H. H.R. *1", "HH.. HH.. RR.. HRHRo N1", "HHH. RR.. R.R. HRHRo S2"]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "meteor", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "revisit", "hints": false, "invite": false, "latecomers": true, "holidays": true}','{"pace": 86400, "deadline": 1728086400, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',0);
INSERT INTO "games" VALUES(4,'solo','playing','base','',1152921504606846976,1152921504606846977,2305843009213693954,1728000000,NULL,NULL,NULL,1,NULL,NULL,2,0,'["HHH. RRR. H.H. H.R.", "HHH. RR.. HH.. H.R."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,'{"variant": "base", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','null',0);
INSERT INTO "games" VALUES(5,'daily','playing','base','',1152921504606846976,1152921504606846977,2305843009213693953,1728000000,NULL,NULL,NULL,1,20000,NULL,2,0,'["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR.."]','["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR..", "RR.. HH.. HHH. H.R.", "HH.. HH.. H.H. H.R.", "RRR. HHH. R.R. HRHRo", "H.H. RRR. HH.. H.R.", "H.H. H.H. RRR. H.R."]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,'{"variant": "base", "pace": 86400, "seats": 1, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','null',0);
INSERT INTO "games" VALUES(6,'table','lobby','base','',1152921504606846976,1152921504606846977,2305843009213693954,1728000000,1728259200,NULL,1728259200,1,NULL,NULL,0,0,'[]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,'{"variant": "base", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','{"pace": 259200, "deadline": 1728259200, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',0);
INSERT INTO "games" VALUES(7,'table','playing','rivers','',1152921504606846976,1152921504606846977,NULL,1728000000,1728086400,NULL,1728064800,1,NULL,NULL,2,0,'["RRR. R.R. RRR. H.R. VV.. VHVH", "HH.. HH.. RRR. H.R. V.V. VHVH"]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "rivers", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": true, "invite": false, "latecomers": true, "holidays": true}','{"pace": 86400, "deadline": 1728086400, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',0);
INSERT INTO "games" VALUES(8,'table','playing','lakes','',1152921504606846976,1152921504606846977,NULL,1728000000,1728086400,NULL,1728064800,1,NULL,NULL,2,0,'["HHH. R.R. R.R. HR.. RWWH RWWH", "HHH. H.H. HHH. H.R. W... H.W."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "lakes", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": true, "invite": false, "latecomers": true, "holidays": true}','{"pace": 86400, "deadline": 1728086400, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',0);
INSERT INTO "games" VALUES(9,'table','finished','base','',1152921504606847076,1152921504606847077,NULL,1728000000,NULL,NULL,NULL,1,NULL,NULL,7,0,'["RR.. RRR. HHH. H.R.", "HH.. H.H. RRR. HR..", "H.H. RRR. HH.. HR..", "HH.. HHH. R.R. HRHRo", "H.H. HH.. RRR. H.R.", "H.H. RR.. RRR. H.R.", "RR.. RRR. H.H. HRHRo"]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "base", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','null',0);
INSERT INTO "games" VALUES(10,'table','finished','base','',1152921504606847076,1152921504606847077,NULL,1728000000,NULL,NULL,NULL,1,NULL,NULL,7,0,'["H.H. RRR. HH.. H.R.", "RR.. H.H. R.R. HRHRo", "HHH. H.H. H.H. H.R.", "H.H. HH.. HH.. HR..", "H.H. R.R. HH.. HR..", "H.H. RRR. H.H. H.R.", "R.R. RR.. H.H. HR.."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,'{"variant": "base", "pace": 86400, "seats": 6, "title": "", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": false, "latecomers": true, "holidays": true}','null',0);
INSERT INTO "games" VALUES(11,'cup','playing','base','',1152921504606847076,1152921504606847077,NULL,1728000000,NULL,NULL,NULL,1,NULL,NULL,2,0,'["H.H. HH.. H.H. HR..", "HHH. HHH. R.R. H.R."]','[]',NULL,1728000000,'null','[]','{"challenge": false, "declined": false, "invited": [], "declined_by": [], "titled_by": null, "role_called": false, "edition": 0, "host_told_at": 0}',1,'{"variant": "base", "pace": 86400, "seats": 6, "title": "Winter cup", "start": {"at": null, "when_full": false}, "thread": false, "longest": "classic", "hints": false, "invite": true, "latecomers": false, "holidays": false}','{"pace": 86400, "deadline": 1728086400, "opened_at": 1728000000, "holiday_until": 0, "asleep": false, "stopped_at": null}',1);
CREATE TABLE heard (
	id BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE ladders (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	rated_games INTEGER NOT NULL, 
	months INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	ends_at BIGINT, 
	channel_id BIGINT, 
	alarm_at BIGINT, 
	stale TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "ladders" VALUES(1152921504606846976,1,1,0,0,NULL,NULL,NULL,'[]');
INSERT INTO "ladders" VALUES(1152921504606847076,2,2,0,1,NULL,NULL,NULL,'[]');
CREATE TABLE languages (
	owner TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	chosen TEXT NOT NULL, 
	in_discord TEXT NOT NULL, 
	PRIMARY KEY (owner, id)
);
INSERT INTO "languages" VALUES('person',2305843009213693973,'ja','en');
CREATE TABLE marks (
	subject TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	mark INTEGER NOT NULL, 
	PRIMARY KEY (subject, salt, mark)
);
CREATE TABLE members (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, checked_at BIGINT DEFAULT '0' NOT NULL, gone BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "members" VALUES(1152921504606846976,2305843009213693952,'Ada',2.76353894931404973087e+01,8.06590141354368,1,1,0,0);
INSERT INTO "members" VALUES(1152921504606846976,2305843009213693953,'Ben',2.23646105068595026912e+01,8.06590141354368,1,0,0,0);
INSERT INTO "members" VALUES(1152921504606847076,2305843009213693972,'Di',25.0,8.33333333333333392545e+00,0,0,0,0);
INSERT INTO "members" VALUES(1152921504606847076,2305843009213693973,'さくら',25.0,8.33333333333333392545e+00,0,0,0,0);
CREATE TABLE moderation_log (
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	moderator_id BIGINT, 
	player_id BIGINT, 
	deed TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	subject INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, number)
);
INSERT INTO "moderation_log" VALUES(1152921504606847076,1,1728000000,2305843009213693961,NULL,'void','A second account',10);
INSERT INTO "moderation_log" VALUES(1152921504606847076,2,1728000000,2305843009213693961,NULL,'close_season','',1);
INSERT INTO "moderation_log" VALUES(1152921504606847076,3,1728000000,2305843009213693961,2305843009213693974,'bar','',0);
CREATE TABLE named (
	user_id BIGINT NOT NULL, 
	game_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, game_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE opened (
	user_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	game_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, channel_id)
);
INSERT INTO "opened" VALUES(2305843009213693952,1152921504606846977,8);
INSERT INTO "opened" VALUES(2305843009213693953,1152921504606846977,8);
INSERT INTO "opened" VALUES(2305843009213693954,1152921504606846977,6);
INSERT INTO "opened" VALUES(2305843009213693972,1152921504606847077,11);
INSERT INTO "opened" VALUES(2305843009213693973,1152921504606847077,11);
CREATE TABLE past_ratings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, season, user_id)
);
INSERT INTO "past_ratings" VALUES(1152921504606847076,1,2305843009213693972,2.23646105068595026912e+01,8.06590141354368,1,0);
INSERT INTO "past_ratings" VALUES(1152921504606847076,1,2305843009213693973,2.76353894931404973087e+01,8.06590141354368,1,1);
CREATE TABLE people (
	user_id BIGINT NOT NULL, 
	notify TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	quiet_from INTEGER, 
	quiet_to INTEGER, 
	text_boards BOOLEAN NOT NULL, 
	offered_tutorial BOOLEAN NOT NULL, holidays TEXT DEFAULT '[]' NOT NULL, alarm_at BIGINT, challenges BOOLEAN DEFAULT 1 NOT NULL, declined_until BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "people" VALUES(2305843009213693952,'dm','Asia/Tokyo',1320,420,0,0,'[]',NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693953,'channel','',NULL,NULL,0,0,'[]',NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693954,'channel','',NULL,NULL,0,0,'[]',NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693972,'channel','',NULL,NULL,0,0,'[]',NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693973,'channel','',NULL,NULL,0,0,'[]',NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693974,'channel','',NULL,NULL,0,0,'[[1728000000, 1728432000]]',NULL,1,0);
CREATE TABLE posts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	queue BIGINT NOT NULL, 
	due_at BIGINT, 
	tried_at BIGINT, 
	leased_until BIGINT NOT NULL, 
	message_id BIGINT, 
	sent_at BIGINT NOT NULL, 
	edited_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	nonce TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	direct BOOLEAN NOT NULL, 
	users TEXT NOT NULL, 
	detail JSON NOT NULL
, owner TEXT DEFAULT 'game' NOT NULL, shown TEXT DEFAULT '' NOT NULL, spent BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "posts" VALUES(1,1,1728000000,NULL,0,NULL,0,0,'lobby','1093e827c36e0e50b507b900',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(2,1,1728000000,NULL,0,NULL,0,0,'alert','1e0e8ace6228cbe8257ec0f4',0,15,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(3,1,1728000000,NULL,0,NULL,0,0,'round','5a54a84386a0540de04d7fb8',1,14,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(4,1,1728000000,NULL,0,NULL,0,0,'round','4566036efbe84ffdc1b4580e',2,12,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(5,1,1728000000,NULL,0,NULL,0,0,'round','fab3000b81c4779785476464',3,10,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(6,1,1728000000,NULL,0,NULL,0,0,'round','3844e9a6bd0f69117cc9eba7',4,8,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(7,1,1728000000,NULL,0,NULL,0,0,'round','ce01b1151c0d1b4026af2c37',5,6,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(8,1,1728000000,NULL,0,NULL,0,0,'round','a25eff2ee78c6f2ef26786a2',6,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(9,1,1728000000,NULL,0,NULL,0,0,'round','e1d94889fddc8b6352758f9f',7,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(10,1,1728000000,NULL,0,NULL,0,0,'result','eedfd12208cc4ea123e7b408',7,0,0,0,'[2305843009213693952]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(11,2,1728000000,NULL,0,NULL,0,0,'lobby','a125e2c0157f808a9f06527e',0,8,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(12,2,1728000000,NULL,0,NULL,0,0,'alert','ebc828bef8dfdf9317382e17',0,7,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(13,2,1728000000,NULL,0,NULL,0,0,'round','5d1c331f828a2d59b0cd084c',1,6,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(14,2,1728000000,NULL,0,NULL,0,0,'round','af349eee761c789fe351dddd',2,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(15,2,1728000000,NULL,0,NULL,0,0,'round','eda537c3d542288e139b48bf',3,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(16,2,1728000000,NULL,0,NULL,0,0,'round','861bd2c6242dc7a6331edc9b',4,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(17,3,1728000000,NULL,0,NULL,0,0,'lobby','0a3f5a1eeb1c6417fa991019',0,8,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(18,3,1728000000,NULL,0,NULL,0,0,'alert','896f26b0f522b3c915e02deb',0,7,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(19,3,1728000000,NULL,0,NULL,0,0,'round','23ea5b77a00b7b96b2872577',1,6,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(20,3,1728000000,NULL,0,NULL,0,0,'round','09ec5670ff21a404a8c6bbe9',2,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(21,3,1728000000,NULL,0,NULL,0,0,'round','0d77868c01d5383d03e70900',3,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(22,3,1728000000,NULL,0,NULL,0,0,'round','ecdead5c9faf7aae0dfedfde',4,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(23,4,1728000000,NULL,0,NULL,0,0,'solo','a54b0fb4f3ca38bc3ca22412',1,1,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(24,6,1728000000,NULL,0,NULL,0,0,'lobby','7a7876fdf2aa3677b41135fb',0,0,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(25,7,1728000000,NULL,0,NULL,0,0,'lobby','f0ad7e38712b834090f3974b',0,4,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(26,7,1728000060,NULL,0,NULL,0,0,'alert','abfe2fdecdc0fee46e0a889d',0,3,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(27,7,1728000000,NULL,0,NULL,0,0,'round','2ffe10380ccb1932e19ebc2e',1,2,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(28,7,1728000000,NULL,0,NULL,0,0,'round','1b3b8180c14f30966aa06027',2,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(29,8,1728000000,NULL,0,NULL,0,0,'lobby','9d332f1cbbb1ed8347ae4ab1',0,4,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(30,8,1728000060,NULL,0,NULL,0,0,'alert','6ee9c953be07139ccef9dd67',0,3,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(31,8,1728000000,NULL,0,NULL,0,0,'round','661194f568033d23c0d0af5a',1,2,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(32,8,1728000000,NULL,0,NULL,0,0,'round','f4ae1471722e7563769a5d36',2,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(33,9,1728000000,NULL,0,NULL,0,0,'lobby','cc2b023191dc05fc246ab434',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(34,9,1728000060,NULL,0,NULL,0,0,'alert','7e769b7c69a8b264b7eae4ba',0,15,0,0,'[2305843009213693972]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(35,9,1728000000,NULL,0,NULL,0,0,'round','800d6deeab6570a4fefe288d',1,14,0,0,'[2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(36,9,1728000000,NULL,0,NULL,0,0,'round','9d18e820f4f537599225c431',2,12,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(37,9,1728000000,NULL,0,NULL,0,0,'round','9535c42ffb2e70978b308d01',3,10,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(38,9,1728000000,NULL,0,NULL,0,0,'round','5a1c856eb9cf332e187b28af',4,8,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(39,9,1728000000,NULL,0,NULL,0,0,'round','cb7eb6d6c190045cfe528bf1',5,6,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(40,9,1728000000,NULL,0,NULL,0,0,'round','f0474aff41cef80b3fa6bba8',6,4,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(41,9,1728000000,NULL,0,NULL,0,0,'round','a6e6a58201059eae756586f5',7,2,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(42,9,1728000000,NULL,0,NULL,0,0,'result','da2129758ee0b3b953cf16e5',7,0,0,0,'[2305843009213693972]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(43,10,1728000000,NULL,0,NULL,0,0,'lobby','f09284e3a90f3a1acc15bb3d',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(44,10,1728000060,NULL,0,NULL,0,0,'alert','9cad4ba3748745358d7ff080',0,15,0,0,'[2305843009213693972]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(45,10,1728000000,NULL,0,NULL,0,0,'round','7714a9a16de2fc624a8cb00b',1,14,0,0,'[2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(46,10,1728000000,NULL,0,NULL,0,0,'round','692ef53256236e8801b44be7',2,12,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(47,10,1728000000,NULL,0,NULL,0,0,'round','bdcffb6b2a751dfd3d615a54',3,10,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(48,10,1728000000,NULL,0,NULL,0,0,'round','bdc675ced1d13ba6e720fd70',4,8,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(49,10,1728000000,NULL,0,NULL,0,0,'round','b6ab80f04e2ad8e2b65b12ee',5,6,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(50,10,1728000000,NULL,0,NULL,0,0,'round','64d0d6738792f4883acca740',6,4,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(51,10,1728000000,NULL,0,NULL,0,0,'round','6be42bb78eb9e5f7ec9611b2',7,2,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(52,10,1728000000,NULL,0,NULL,0,0,'result','441849fb48cbd813c17d9b84',7,0,0,0,'[2305843009213693972]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(53,1152921504606847076,1728000000,NULL,0,NULL,0,0,'announcement','e0ea0730114646474ef36188',0,1,0,0,'[]','{"topic": "season", "subject": 1, "guild_id": 1152921504606847076, "channel_id": 1152921504606847077, "resent_if_deleted": true, "language": "", "expires_at": null, "event": "feature_post"}','server','',0);
INSERT INTO "posts" VALUES(54,1,1728000000,NULL,0,NULL,0,0,'noticeboard','48cdd05ba2b222a79f9e02cc',0,6,0,0,'[]','{"topic": "cup", "subject": 1, "guild_id": 1152921504606847076, "channel_id": 1152921504606847077, "resent_if_deleted": true, "language": "", "expires_at": null, "event": "feature_post"}','cup','',0);
INSERT INTO "posts" VALUES(55,11,1728000000,NULL,0,NULL,0,0,'round','c39683a993f379972f241c14',1,5,0,0,'[2305843009213693972, 2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(56,11,1728000000,NULL,0,NULL,0,0,'round','07a5d4221dc524b68e12b41b',2,2,0,0,'[2305843009213693972, 2305843009213693973]','{}','game','',0);
CREATE TABLE processes (
	id BIGINT NOT NULL, 
	weight DOUBLE NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE puzzles (
	user_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	game_id INTEGER, 
	seat INTEGER, 
	attempt_id INTEGER, 
	position TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	upload TEXT, 
	first_lost DOUBLE, 
	used_at BIGINT NOT NULL, 
	due_at BIGINT, 
	failed BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id, "key"), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE removals (
	game_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE results (
	game_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	user_id BIGINT, 
	guild_id BIGINT, 
	finished_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	day INTEGER, 
	players INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	exits INTEGER NOT NULL, 
	highway INTEGER NOT NULL, 
	railway INTEGER NOT NULL, 
	centre INTEGER NOT NULL, 
	expansion INTEGER NOT NULL, 
	errors INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	won BOOLEAN NOT NULL, 
	ranked BOOLEAN NOT NULL, forfeit TEXT DEFAULT '' NOT NULL, rated BOOLEAN DEFAULT 0 NOT NULL, whole BOOLEAN DEFAULT 1 NOT NULL, rating INTEGER, rating_change INTEGER, season INTEGER DEFAULT '0' NOT NULL, sequence INTEGER DEFAULT '0' NOT NULL, alias BIGINT, voided BOOLEAN DEFAULT 0 NOT NULL, struck BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1,1,2305843009213693952,1152921504606846976,1728000000,'table','base',NULL,2,1,0,4,3,5,3,0,15,0,1,1,'',1,1,1138,138,1,1,NULL,0,0);
INSERT INTO "results" VALUES(1,2,2305843009213693953,1152921504606846976,1728000000,'table','base',NULL,2,2,0,0,3,4,2,0,15,-6,0,1,'',1,1,927,-73,1,1,NULL,0,0);
INSERT INTO "results" VALUES(9,2,2305843009213693973,1152921504606847076,1728000000,'table','base',NULL,2,1,0,4,3,4,3,0,23,-9,1,1,'',1,1,1138,138,1,1,NULL,0,0);
INSERT INTO "results" VALUES(9,1,2305843009213693972,1152921504606847076,1728000000,'table','base',NULL,2,2,0,0,4,4,3,0,21,-10,0,1,'',1,1,927,-73,1,1,NULL,0,0);
INSERT INTO "results" VALUES(10,2,2305843009213693973,1152921504606847076,1728000000,'table','base',NULL,2,1,0,4,5,4,3,0,17,-1,1,1,'',1,1,NULL,NULL,1,2,NULL,1,0);
INSERT INTO "results" VALUES(10,1,2305843009213693972,1152921504606847076,1728000000,'table','base',NULL,2,2,0,0,6,3,4,0,20,-7,0,1,'',1,1,NULL,NULL,1,2,NULL,1,0);
CREATE TABLE review_queue (
	game_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "review_queue" VALUES(1,1,0);
INSERT INTO "review_queue" VALUES(1,2,0);
INSERT INTO "review_queue" VALUES(9,1,0);
INSERT INTO "review_queue" VALUES(9,2,0);
INSERT INTO "review_queue" VALUES(10,1,0);
INSERT INTO "review_queue" VALUES(10,2,0);
CREATE TABLE reviews (
	game_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	review TEXT NOT NULL, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE seats (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT, 
	name TEXT NOT NULL, 
	level TEXT NOT NULL, 
	draft TEXT NOT NULL, 
	hint TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	missed INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	done BOOLEAN NOT NULL, 
	overtaken BOOLEAN NOT NULL, 
	"left" BOOLEAN NOT NULL, 
	turns TEXT NOT NULL, 
	stand_ins TEXT NOT NULL, seen_round INTEGER DEFAULT '0' NOT NULL, hint_by_easy BOOLEAN DEFAULT 0 NOT NULL, reminded_early BOOLEAN DEFAULT 0 NOT NULL, removed BOOLEAN DEFAULT 0 NOT NULL, holiday_until BIGINT DEFAULT '0' NOT NULL, terms TEXT DEFAULT 'null' NOT NULL, joined_round INTEGER DEFAULT '0' NOT NULL, catching_up BOOLEAN DEFAULT 0 NOT NULL, extensions INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,1,2305843009213693952,'Ada','','','',14,0,0,0,0,0,'["F7 ..HR, G6 RRHR, F6 .R.R, B1 H.H., E7 .R.R", "E6 RR.., D1 R.R., A2 H..R, A6 .R.R, A1 HRHH", "G4 .H.R, D2 RRRR, D3 RR.., F4 .R.R, G7 H.HH", "B7 .HH., D7 .R.H, E4 RR.., C7 HHH.", "F1 H.R., C2 RR.., A4 H.HH, B2 H.H.", "B6 ..HR, F2 RR.R, G2 R..R, B3 HH..", "C6 H.H., E5 .HR., A5 H.H., E2 .RRR"]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(1,2,2305843009213693953,'Ben','','','',14,0,0,0,0,0,'["D7 R.R., F7 .RH., B7 H.H., A2 .R.R", "G6 HR.., D6 .RR., A6 .R.R, E6 .R.R", "G4 HHH., B6 R..R, G2 .R.H, D1 R.R.", "G5 .HH., F2 .H.R, B1 HH.H, G7 ..RR", "A1 .HHH, B5 ..RR, B2 .H.R, C1 .H.H", "E2 .RH., D2 RRR., A5 RR.., A4 H..H", "A3 .RH., E3 H.H., F6 RR.R, G3 H.H., E4 HRHR"]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(2,1,2305843009213693952,'Ada','','G5 .RH., C3 H.H., B5 R.R., G4 HHHH, F7 volcano, F6 RRR., A1 RLR.','',7,0,0,0,0,0,'["C1 volcano, A6 HRHRo, A5 HHH., C2 LL.L, B1 .L.L, D1 R.R., G2 RR..", "D3 LLL., D2 R.H., A7 HH.H, G1 RRR., C4 HLH., B6 R..R", "C5 HHH., E4 L..L, G6 HRHRo, B7 RRHH, C7 .R.R, D7 R..R"]','[]',4,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(2,2,2305843009213693953,'Ben','','','',6,0,0,0,0,0,'["D5 L.L., F1 HRHRo, D3 L.LL, F2 H.HH, G2 .R.R, B1 HRRH, E1 RR..", "G1 .H.R, E7 volcano, D7 .RR., F3 HH.H, C1 RR.R, C3 .LLL", "A6 R..R, G6 .R.R, F6 RRRR, A1 HHH., E6 .LL., A4 RHRHo, D6 LH.H"]','[]',3,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(3,1,2305843009213693952,'Ada','','E7 .R.R, F7 HHH., G5 RHRHo, D1 RR..','',7,0,0,0,0,0,'["D7 HRRR, B7 .RH., G6 RR.., D6 H.H., A2 .R.R", "meteor N, D5 R.H., B1 H.H., D4 .RRR, G4 .HHH", "F4 HHRH, G2 .RR., A4 H..H, G3 RHRHo, F3 HH.."]','[]',4,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(3,2,2305843009213693953,'Ben','','','',6,0,0,0,0,0,'["A6 ..HR, D1 RR.., A2 .R.R, E1 RHHR, A4 .H.H", "shield RRRR, B1 HHH., B2 H.R., F1 H.H., G2 RRR.", "A7 HH.., G6 HRHRo, F7 HHHR, G1 .RR., C1 H..H"]','[]',3,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(4,1,2305843009213693954,'Cy','','','',2,0,0,0,0,0,'["B7 R.H., A6 R.RR, F1 H.H., F2 H.HH"]','[]',1,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(4,2,NULL,'','easy','B6 HHH., F1 H..H, D2 H.R., D3 RR..','',2,0,0,1,0,0,'["A2 .RRR, B7 HHH., B1 H.H., D1 R.H."]','[]',0,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(5,1,2305843009213693953,'Ben','','','',2,0,0,0,0,0,'["B7 HHHR, F1 H.HH, G2 .RR., F7 HRHRo, G6 RR.."]','[]',1,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(6,1,2305843009213693954,'Cy','','','',0,0,0,0,0,0,'[]','[]',0,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(7,1,2305843009213693952,'Ada','','G2 .R.H, D1 R.RR, B7 HRHH, G4 HH.., B1 .HH.','',3,0,0,0,0,0,'["D7 R.R., D6 .RRR, A4 VV.., A2 .RRR, F7 R.H., B2 HRRR"]','[]',2,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(7,2,2305843009213693953,'Ben','','','',2,0,0,0,0,0,'["D7 R.R., F1 HRHH, A6 .H.R, D1 RRR., G1 RR.R, D2 .VV."]','[]',1,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(8,1,2305843009213693952,'Ada','','A4 .R.H, B1 H.HH, G4 .H.H, F7 H.HH','',3,0,0,0,0,0,'["F1 HH.H, A2 H..R, G2 .R.R, F2 .R.R"]','[]',2,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(8,2,2305843009213693953,'Ben','','','',2,0,0,0,0,0,'["G4 .HHH, B7 ..HR, G6 .R.R, D1 R.R."]','[]',1,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(9,1,2305843009213693972,'Di','','','',14,0,0,0,0,0,'["D1 R.H., A2 R.RR, F7 .HHH, D7 ..RR", "G4 .H.H, E7 HH.., B7 ..HR, A3 RR.R", "G6 HR.., E6 H.H., B3 R.RR, B1 HH..", "B2 RHRHo, G7 H.HH, C2 ..HH, C7 .R.R", "C3 H..H, F4 .H.R, G2 HRHH, B4 RR.R, D2 H.H.", "G5 H.H., E4 .RR., G3 H.R., A6 RR.R", "A7 .RRR, B6 ..RR, D3 HRHRo, F1 H.H."]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(9,2,2305843009213693973,'さくら','','','',14,0,0,0,0,0,'["B7 HHH., A2 ..RR, G2 RRR., G4 HHHR, G1 H.R.", "F4 RR.R, A4 .H.H, G6 HR.., G5 ..HH", "A6 H..R, B1 H..H, A3 RR.R, F1 H.H.", "F3 R.R., A1 HHH., F5 HH.., F2 HRRH, E4 HRHRo", "A5 R.H., F7 .HH., G3 RR.R, E5 H.H., D7 RRRR", "B4 .H.H, B6 R.H., B3 .RRR, D6 .RR.", "E7 RR.R, E2 .H.H, C3 ..RR, B5 RHRHo"]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(10,1,2305843009213693972,'Di','','','',14,0,0,0,0,0,'["G6 .R.H, A2 RR.R, G4 .H.H, B7 ..HH, D7 HRRR", "A7 .H.H, A6 R..R, D6 HRHRo, D1 R.R.", "D5 HHH., F7 H.H., E5 HHHH, E4 H.H., C7 .R.H", "A4 ..HH, F6 RH.., E6 HH.., F4 .H.H", "A5 H..H, E7 .R.R, E3 H.H., D2 RHRH, F1 HR..", "G2 RRR., E2 .R.H, C2 .H.H, F5 .H.H", "G3 R.R., A1 .HR., C6 RR.., B1 .H.H"]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(10,2,2305843009213693973,'さくら','','','',14,0,0,0,0,0,'["B7 H.H., G4 .HH., A2 RRRR, D1 R.H., G6 .RRR", "F1 HRHRo, E1 .R.R, F6 RR.., B6 H.H., G5 HRHR", "D2 H.R., A4 .H.H, B1 HHH., B4 .H.H", "F7 .HH., A6 H..R, C1 .H.H, G2 RRHH, A5 .HH.", "B5 ..HH, A1 .HR., B2 .R.R, C4 .H.H", "G1 .H.R, D3 RR.R, F2 .H.H, G3 H.H.", "C2 H..R, F5 RR.., G7 R.R., D4 .H.H"]','[]',7,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(11,1,2305843009213693972,'Di','','G5 R.H., F7 HHH., D1 RRRH, F4 HHH., E1 .R.R','',4,0,0,1,0,0,'["G6 HR.., B1 HH.., A4 .H.H, G4 .H.H"]','[]',2,0,0,0,0,'null',0,0,0);
INSERT INTO "seats" VALUES(11,2,2305843009213693973,'さくら','','B6 .R.R, B7 .HHH, A5 .HHH, C6 .H.R','',4,0,0,1,0,0,'["G2 HR.., G1 H.H., G4 .H.H, A6 HRRR, F1 HH.."]','[]',2,0,0,0,0,'null',0,0,0);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	pace INTEGER, 
	daily_posted INTEGER NOT NULL, 
	channels TEXT NOT NULL, 
	daily_channel_id BIGINT, roles TEXT DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1152921504606847076,86400,0,'[]',NULL,'[]');
CREATE TABLE shards (
	shard_count INTEGER NOT NULL, 
	shard_id INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL, stopped BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (shard_count, shard_id)
);
CREATE TABLE unlisted (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, season, user_id)
);
CREATE TABLE uploads (
	user_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	record TEXT NOT NULL, 
	reviews TEXT NOT NULL, 
	added_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, "key")
);
CREATE INDEX games_by_alarm ON games (alarm_at);
CREATE INDEX games_by_channel ON games (channel_id, status);
CREATE INDEX games_by_server ON games (guild_id, status);
CREATE UNIQUE INDEX one_daily_attempt ON games (day, host_id);
CREATE INDEX posts_by_due ON posts (due_at);
CREATE INDEX posts_by_queue ON posts (queue);
CREATE INDEX results_by_day ON results (day, total);
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);
CREATE INDEX seats_by_user ON seats (user_id, game_id);
CREATE INDEX people_by_alarm ON people (alarm_at);
CREATE UNIQUE INDEX one_code_a_place ON dice_codes (dice, place_id);
CREATE INDEX dice_entrants_by_user ON dice_entrants (user_id);
CREATE INDEX first_attempts_by_game ON first_attempts (game_id);
CREATE INDEX cups_by_alarm ON cups (alarm_at);
CREATE INDEX cups_by_server ON cups (guild_id);
CREATE INDEX cup_entrants_by_user ON cup_entrants (user_id);
CREATE INDEX games_by_cup ON games (cup_id, status);
CREATE INDEX results_as_rated ON results (season, guild_id, sequence, finished_at, game_id);
CREATE INDEX ladders_by_alarm ON ladders (alarm_at);
CREATE INDEX unlisted_by_user ON unlisted (user_id);
CREATE INDEX removals_by_user ON removals (user_id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX bests_by_user ON bests (user_id);
CREATE INDEX entries_by_user ON entries (user_id);
CREATE INDEX past_ratings_by_user ON past_ratings (user_id);
CREATE INDEX log_by_moderator ON moderation_log (moderator_id);
CREATE INDEX log_by_player ON moderation_log (player_id);
CREATE INDEX log_by_subject ON moderation_log (subject);
CREATE INDEX named_by_game ON named (game_id);
CREATE UNIQUE INDEX one_deal_a_day ON deals (day);
CREATE INDEX daily_reminders_by_alarm ON daily_reminders (alarm_at);
CREATE INDEX results_by_day_and_user ON results (day, user_id);
CREATE INDEX review_queue_by_due ON review_queue (due_at);
CREATE INDEX puzzles_by_game ON puzzles (game_id);
CREATE INDEX uploads_by_age ON uploads (added_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',11);
INSERT INTO "sqlite_sequence" VALUES('posts',56);
INSERT INTO "sqlite_sequence" VALUES('cups',1);
COMMIT;
