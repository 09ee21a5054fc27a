SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE TYPE public.transfer_direction AS ENUM (
    'INBOUND',
    'OUTBOUND',
    'SELF'
);

CREATE TYPE public.transfer_status AS ENUM (
    'SEEN',
    'CONFIRMED',
    'REVERTED'
);

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.accounts (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    external_ref text COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.accounts ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE UNLOGGED TABLE public.address_readers (
    address_id uuid NOT NULL,
    run_id uuid NOT NULL,
    lease_epoch bigint NOT NULL
);

CREATE TABLE public.addresses (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    account_id uuid NOT NULL,
    chain_id text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    memo text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    asset_id integer,
    label text,
    from_block bigint NOT NULL,
    disabled_from bigint,
    next_sync_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT addresses_from_block_check CHECK ((from_block >= 0))
);

ALTER TABLE public.addresses ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.addresses_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.assets (
    id integer NOT NULL,
    chain_id text NOT NULL,
    symbol text NOT NULL,
    contract text,
    native boolean NOT NULL,
    decimals smallint NOT NULL,
    enabled boolean NOT NULL
);

ALTER TABLE public.assets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.assets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.bridge_positions (
    address_id uuid NOT NULL,
    asset_id integer NOT NULL,
    cursor text,
    block_height bigint,
    event_index bigint
);

CREATE TABLE public.chain_blocks (
    chain_id text NOT NULL,
    height bigint NOT NULL,
    hash text NOT NULL
);

CREATE TABLE public.chains (
    id text NOT NULL,
    family text NOT NULL,
    network text,
    enabled boolean DEFAULT true NOT NULL,
    status text DEFAULT 'STARTING'::text NOT NULL,
    last_error text,
    head_height bigint,
    head_moved_at timestamp with time zone DEFAULT now() NOT NULL,
    scanned_height bigint,
    scanned_hash text,
    scanned_at timestamp with time zone DEFAULT now() NOT NULL,
    confirmed_height bigint,
    confirmed_hash text,
    gaps int8multirange DEFAULT '{}'::int8multirange NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    next_poll_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_epoch bigint,
    lease_until timestamp with time zone,
    CONSTRAINT chains_check CHECK ((confirmed_height <= scanned_height)),
    CONSTRAINT chains_family_check CHECK ((family = ANY (ARRAY['evm'::text, 'stellar'::text, 'reported'::text]))),
    CONSTRAINT chains_status_check CHECK ((status = ANY (ARRAY['STARTING'::text, 'UP'::text, 'DOWN'::text, 'HALTED'::text])))
);

CREATE TABLE public.deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    webhook_id uuid NOT NULL,
    event_seq bigint NOT NULL,
    transfer_id uuid,
    tries integer DEFAULT 0 NOT NULL,
    hurried boolean DEFAULT false NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT now(),
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    status text DEFAULT 'PENDING'::text NOT NULL,
    attempts jsonb DEFAULT '[]'::jsonb NOT NULL,
    CONSTRAINT deliveries_status_check CHECK ((status = ANY (ARRAY['PENDING'::text, 'DELIVERED'::text, 'DEAD'::text])))
);

CREATE TABLE public.events (
    seq bigint NOT NULL,
    id uuid NOT NULL,
    created_at timestamp(3) with time zone DEFAULT statement_timestamp() NOT NULL,
    transfer_id uuid,
    confirmations bigint,
    type text NOT NULL,
    data json
);

ALTER TABLE public.events ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.feed_horizon (
    singleton boolean DEFAULT true NOT NULL,
    seq bigint NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    CONSTRAINT feed_horizon_singleton_check CHECK (singleton)
);

CREATE SEQUENCE public.lease_epochs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE public.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.migrations_id_seq OWNED BY public.migrations.id;

CREATE TABLE public.provider_holds (
    chain_id text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE public.sync_run_addresses (
    run_id uuid NOT NULL,
    seq bigint NOT NULL,
    address_id uuid NOT NULL,
    chain_id text NOT NULL,
    status text DEFAULT 'PENDING'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_attempt_at timestamp with time zone,
    last_error text,
    failed_before boolean DEFAULT false NOT NULL,
    progressed boolean DEFAULT false NOT NULL,
    next_block bigint,
    to_block bigint,
    owed_from bigint,
    lost_before bigint,
    synced_assets integer[] DEFAULT '{}'::integer[] NOT NULL,
    CONSTRAINT sync_run_addresses_status_check CHECK ((status = ANY (ARRAY['PENDING'::text, 'WAITING'::text, 'SYNCED'::text, 'FAILED'::text, 'SKIPPED'::text])))
);

CREATE TABLE public.sync_run_cursors (
    run_id uuid NOT NULL,
    digest bytea NOT NULL
);

CREATE TABLE public.sync_runs (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    target_type text NOT NULL,
    target_id text NOT NULL,
    automatic boolean DEFAULT false NOT NULL,
    status text DEFAULT 'QUEUED'::text NOT NULL,
    failure_attempts integer DEFAULT 0 NOT NULL,
    progressed boolean DEFAULT false NOT NULL,
    last_requeue_reason text,
    next_attempt_at timestamp with time zone DEFAULT now(),
    backoffs jsonb DEFAULT '{}'::jsonb NOT NULL,
    last_error text,
    events_seen bigint DEFAULT 0 NOT NULL,
    events_changed bigint DEFAULT 0 NOT NULL,
    requested_from bigint,
    requested_own boolean DEFAULT false NOT NULL,
    pass_memory jsonb,
    blocks_left int8multirange DEFAULT '{}'::int8multirange NOT NULL,
    blocks_done bigint DEFAULT 0 NOT NULL,
    blocks_lost bigint DEFAULT 0 NOT NULL,
    final_progress json,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    lease_epoch bigint,
    lease_until timestamp with time zone,
    CONSTRAINT sync_runs_check CHECK (((finished_at IS NULL) = (status = ANY (ARRAY['QUEUED'::text, 'RUNNING'::text])))),
    CONSTRAINT sync_runs_status_check CHECK ((status = ANY (ARRAY['QUEUED'::text, 'RUNNING'::text, 'SUCCEEDED'::text, 'FAILED'::text, 'CANCELLED'::text]))),
    CONSTRAINT sync_runs_target_type_check CHECK ((target_type = ANY (ARRAY['ADDRESS'::text, 'ACCOUNT'::text, 'CHAIN'::text])))
);

ALTER TABLE public.sync_runs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sync_runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.transfers (
    id uuid NOT NULL,
    account_id uuid NOT NULL,
    address_id uuid NOT NULL,
    asset_id integer NOT NULL,
    status public.transfer_status NOT NULL,
    direction public.transfer_direction NOT NULL,
    historical boolean NOT NULL,
    event_index bigint NOT NULL,
    block_height bigint NOT NULL,
    block_time timestamp(3) with time zone NOT NULL,
    first_seen_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    confirmed_at timestamp(3) with time zone,
    reverted_at timestamp(3) with time zone,
    counterparty_account_id uuid,
    replaces uuid,
    amount numeric(78,0) NOT NULL,
    tx_hash text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    block_hash text COLLATE pg_catalog."C",
    counterparty text,
    memo text,
    memo_type text,
    CONSTRAINT transfers_amount_check CHECK ((amount > (0)::numeric))
);

CREATE TABLE public.users (
    username text NOT NULL COLLATE pg_catalog."C",
    password_hash text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT users_role_check CHECK ((role = ANY (ARRAY['READ'::text, 'OPERATOR'::text, 'ADMIN'::text])))
);

CREATE TABLE public.watched_transactions (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    chain_id text NOT NULL,
    tx_hash text NOT NULL COLLATE pg_catalog."C",
    status text DEFAULT 'PENDING'::text NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    block_height bigint,
    block_hash text,
    sender text,
    nonce bigint,
    replaced_by text,
    error text,
    expires_at timestamp with time zone NOT NULL,
    next_check_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    lease_epoch bigint,
    lease_until timestamp with time zone,
    CONSTRAINT watched_transactions_check CHECK (((finished_at IS NULL) = (status = ANY (ARRAY['PENDING'::text, 'INCLUDED'::text])))),
    CONSTRAINT watched_transactions_status_check CHECK ((status = ANY (ARRAY['PENDING'::text, 'INCLUDED'::text, 'CONFIRMED'::text, 'FAILED'::text, 'REPLACED'::text, 'EXPIRED'::text])))
);

ALTER TABLE public.watched_transactions ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.watched_transactions_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.webhooks (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    url text NOT NULL,
    event_types text[],
    disabled_reason text,
    secret text NOT NULL,
    previous_secret text,
    previous_secret_until timestamp with time zone,
    fanned_out_seq bigint NOT NULL,
    replay_seqs int8range DEFAULT 'empty'::int8range NOT NULL,
    failure_streak integer DEFAULT 0 NOT NULL,
    next_probe_at timestamp with time zone DEFAULT now() NOT NULL,
    paused_until timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_epoch bigint,
    lease_until timestamp with time zone,
    CONSTRAINT webhooks_disabled_reason_check CHECK ((disabled_reason = ANY (ARRAY['MANUAL'::text, 'GONE'::text])))
);

ALTER TABLE public.webhooks ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhooks_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);

INSERT INTO public.accounts (id, seq, external_ref, created_at) OVERRIDING SYSTEM VALUE VALUES
	('627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', 1, NULL, '2022-01-02 05:59:44.002059+00'),
	('88b56203-1eda-4e72-aba0-5adeba8e3bb2', 2, 'no addresses yet', '2022-01-02 05:59:55.035817+00'),
	('d314dab3-f6b4-4d49-bc3a-93464a322065', 3, NULL, '2022-01-02 05:59:55.06383+00'),
	('7c3f8500-0cb4-44d5-9e62-53ab16b85649', 4, NULL, '2022-01-02 05:59:55.07865+00'),
	('1eeae095-1731-4b6e-86b5-b8ccaa92e7e2', 5, NULL, '2022-01-02 05:59:55.756047+00'),
	('fd588ca9-8654-4c32-855a-43d1b63dc6de', 6, NULL, '2022-01-02 05:59:55.767667+00'),
	('6e63fa75-a998-4a8f-98cd-5f645b228c6a', 7, NULL, '2022-01-02 05:59:55.975595+00'),
	('21908626-ebc1-42e8-9f69-e89a99402ee4', 8, NULL, '2022-01-02 05:59:56.163087+00'),
	('cd6ac39a-8d44-4cc6-9695-b349fb280d50', 9, NULL, '2022-01-02 05:59:56.242162+00'),
	('22807b8b-237d-45b1-9e21-3e94e3de4839', 10, NULL, '2022-01-02 05:59:56.280101+00'),
	('ba901799-8cb2-4923-a7aa-0c3c5b254480', 11, NULL, '2022-01-02 05:59:56.366498+00'),
	('7be7123f-6fc9-4a06-a920-0f760e038320', 12, 'late', '2022-01-02 05:59:58.441039+00');

INSERT INTO public.address_readers (address_id, run_id, lease_epoch) VALUES
	('53d05a90-6307-4c94-9b8c-1f5e94538882', '834d8105-9d56-43aa-b330-f3b9e1696429', 37),
	('719f5214-a044-40e7-9838-b995bbdb8f62', '834d8105-9d56-43aa-b330-f3b9e1696429', 37);

INSERT INTO public.addresses (id, seq, account_id, chain_id, address, memo, asset_id, label, from_block, disabled_from, next_sync_at, created_at) OVERRIDING SYSTEM VALUE VALUES
	('5de9922c-9583-453f-aadf-5e2a6b591400', 1, '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', 'pushed', 'pruned', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:44.006676+00', '2022-01-02 05:59:44.006676+00'),
	('2bf6311f-d22c-4977-bcf3-4a977e72b16c', 2, 'd314dab3-f6b4-4d49-bc3a-93464a322065', 'model', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '', NULL, 'Deposits of Zoë', 39, NULL, NULL, '2022-01-02 05:59:55.067773+00'),
	('b12a94f1-fd07-44e7-8f61-f0313962d30c', 3, '7c3f8500-0cb4-44d5-9e62-53ab16b85649', 'model', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '', 1, NULL, 6, 47, NULL, '2022-01-02 05:59:55.084115+00'),
	('3aaf62d2-57bb-469b-8cbb-043bc387885e', 4, '1eeae095-1731-4b6e-86b5-b8ccaa92e7e2', 'stellar', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', '', NULL, NULL, 1001, NULL, NULL, '2022-01-02 05:59:55.760209+00'),
	('9de981e9-d16b-40ba-9da7-5e35c13e0d3c', 5, 'fd588ca9-8654-4c32-855a-43d1b63dc6de', 'stellar', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', 'customer 7', NULL, NULL, 1001, NULL, NULL, '2022-01-02 05:59:55.771817+00'),
	('4690fe0a-6a66-4126-a633-3a7bbfbf865e', 6, '6e63fa75-a998-4a8f-98cd-5f645b228c6a', 'pushed', 'wallet', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:55.980039+00', '2022-01-02 05:59:55.980039+00'),
	('3e1c5dd5-7ccd-46bd-b2b1-12b279136365', 7, '21908626-ebc1-42e8-9f69-e89a99402ee4', 'partner', 'outage-1', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.166413+00', '2022-01-02 05:59:56.166413+00'),
	('1fd8deb8-7e3e-42a7-ab7c-959f25f83564', 8, '21908626-ebc1-42e8-9f69-e89a99402ee4', 'partner', 'outage-2', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.166413+00', '2022-01-02 05:59:56.166413+00'),
	('089e8ad8-9af6-4d75-9458-8da956713798', 9, '21908626-ebc1-42e8-9f69-e89a99402ee4', 'partner', 'outage-3', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.166413+00', '2022-01-02 05:59:56.166413+00'),
	('77032303-4769-473f-b4e1-a4474eb87a94', 10, 'cd6ac39a-8d44-4cc6-9695-b349fb280d50', 'partner', 'failed-once', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.246469+00', '2022-01-02 05:59:56.246469+00'),
	('657ee648-528a-4263-8382-2d4c9ad3c6eb', 11, '22807b8b-237d-45b1-9e21-3e94e3de4839', 'partner', 'synced', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.284706+00', '2022-01-02 05:59:56.284706+00'),
	('b1f4d5f7-b1fa-49f3-ba43-ce1251d01822', 12, '22807b8b-237d-45b1-9e21-3e94e3de4839', 'partner', 'failing', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.284706+00', '2022-01-02 05:59:56.284706+00'),
	('53d05a90-6307-4c94-9b8c-1f5e94538882', 13, '22807b8b-237d-45b1-9e21-3e94e3de4839', 'partner', 'half-read', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.284706+00', '2022-01-02 05:59:56.284706+00'),
	('719f5214-a044-40e7-9838-b995bbdb8f62', 14, '22807b8b-237d-45b1-9e21-3e94e3de4839', 'partner', 'unread', '', NULL, NULL, 0, NULL, '2022-01-02 05:59:56.284706+00', '2022-01-02 05:59:56.284706+00'),
	('4c30eaaf-4598-400e-8722-f517817330c4', 15, 'ba901799-8cb2-4923-a7aa-0c3c5b254480', 'throttling', 'throttled', '', NULL, NULL, 0, NULL, '2022-01-02 06:00:00.084318+00', '2022-01-02 05:59:56.37012+00'),
	('03aeb9c2-0d23-4ac4-abd6-ccf77c890655', 16, '7be7123f-6fc9-4a06-a920-0f760e038320', 'model', '0xb2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2', '', NULL, NULL, 1, NULL, NULL, '2022-01-02 05:59:58.441039+00');

INSERT INTO public.assets (id, chain_id, symbol, contract, native, decimals, enabled) OVERRIDING SYSTEM VALUE VALUES
	(2, 'pushed', 'USDC', NULL, false, 6, true),
	(3, 'pushed', 'ETH', NULL, false, 18, true),
	(4, 'stellar', 'XLM', 'CDMLFMKMMD7MWZP3FKUBZPVHTUEDLSX4BYGYKH4GCESXYHS3IHQ4EIG4', true, 7, true),
	(5, 'stellar', 'USDC', 'CCGYI5IPMB7SA4PFJJ2DZOIAOU4L23CXQT2OWQPUO23RRT4XLSK2ONAX', false, 7, true),
	(1, 'model', 'T', '0x7070707070707070707070707070707070707070', false, 6, true),
	(6, 'model', 'ETH', NULL, true, 18, true),
	(7, 'partner', 'USDC', NULL, false, 6, true),
	(8, 'throttling', 'USDC', NULL, false, 6, true);

INSERT INTO public.bridge_positions (address_id, asset_id, cursor, block_height, event_index) VALUES
	('657ee648-528a-4263-8382-2d4c9ad3c6eb', 7, '1', 100, 0),
	('53d05a90-6307-4c94-9b8c-1f5e94538882', 7, '2', 100, 1);

INSERT INTO public.chain_blocks (chain_id, height, hash) VALUES
	('model', 38, '0x641661c07246b2694430fa1893a645eab84432d2e52493810cbc340c95f69386'),
	('model', 37, '0x6e7365fdaae58923469faeea1fb22dbd1a925a855d35201d42248b8003f88ee1'),
	('model', 36, '0xf8f67ee7581c097e6b2a57496c99dc168d7886789482f3b7782f3a5b3fbfcd52'),
	('model', 35, '0xc7a53ccce414c1a0b7ff10aa615e3ae8d5ecaad48b85ba8c7b7a91ca607902eb'),
	('model', 34, '0xdfa3a13ae843ba50d3adbcf02934a68bb4530e1901a5cb41d42b3fe16e63e56c'),
	('model', 33, '0x814dba5a8478ca30aac3c9844336b124e0118b4b8d13c47913ec2b7ec214fa11'),
	('model', 32, '0x2387a298baeee21a65ca9aedf681ff8a0f14e904c20848371e75fd19b486bb7e'),
	('model', 31, '0xe38b2caafc6bce4bc338514b9b351e82db8852bea6d1c128ec7dfc4b5b0d0d63'),
	('model', 30, '0xa377e3b06e0cee8202a8e8a335ffc9d8b90efddddea18182f3accdc68baea2e4'),
	('model', 29, '0xe196f859851ddcd7d7beb8bbdc68a98a7c3f051d934b85dccd9dcf16bdbf69ce'),
	('model', 28, '0x61d7be717ef9c7d1f865eb2cdf79e6e61b1110b411af4e02e7a3c29c573e1ed1'),
	('model', 27, '0x05ed900bcc75bc2b9a43e964ebeb4324b600f3217955c857c4e15e55d55c0768'),
	('model', 26, '0xb11e9527d5ac2428afdf3052c623dad52c2037f1195158b481ca59393fd811bd'),
	('model', 25, '0xa9ec81e4b8d09d7e89ae6ac684419a286d47c91fed99059fb5349cc68297904c'),
	('model', 24, '0xf3480413eb25b3a92a64f28cdecb2887a43043131b0b7a60aa6199233a67b985'),
	('model', 23, '0xe9abc68cef170acbab19d4509c56723d8dec6a600272c6f0d741325de958bca5'),
	('model', 22, '0x86b07a019e53e89c6a590f37d6b2ad4ae98da211230460f8c8b60881abedf0ab'),
	('model', 14, '0xb708dc768a31ffc266748b1d3b4a29b4a8b045f55ce6b8fd5af15368323fcdaa'),
	('model', 6, '0xa56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9'),
	('model', 0, '0xb280d41aeb995be37ebe7594ca13036fefa9d29b194015a137077017bbe0e947'),
	('model', 39, '0x43047f9a0de7c6b59fcf640835b4a02875219fb385c712476b02e2e369b4aefd'),
	('model', 40, '0x4e10d0c11919ce133a522c3d8939b575c42dd113fd0a977523ea1baef8d3b579'),
	('model', 41, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535'),
	('model', 42, '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457'),
	('model', 43, '0x9815bb9b304d8e8fa3ff09828ae194bad151b910f28de0910a8053be7599284e'),
	('model', 44, '0x0419601fc754f79f7225fbf8475c4bc5fea8f2125436d243fce95a73a1d04c77'),
	('model', 45, '0x629bdd226339d35fc17443a89b8ff9143c02ff66cad1005e8f2a34d378d86f84'),
	('model', 46, '0xd0df961c067d1a4a68407b6a44a8bf2d6be7e0fb7a8c90b61dd0e83544e20f14'),
	('model', 47, '0xda5be8b5cdc09ac8cb8d6be5b744dde157904114fe2780f5b6b0679520f1c3c0'),
	('model', 48, '0xab1b01dc79f72d7568d660c7bfe1c4d7aa43615e10a7b5b45c232ed18b0bd029'),
	('model', 49, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b'),
	('model', 50, '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6');

INSERT INTO public.chains (id, family, network, enabled, status, last_error, head_height, head_moved_at, scanned_height, scanned_hash, scanned_at, confirmed_height, confirmed_hash, gaps, revision, next_poll_at, lease_epoch, lease_until) VALUES
	('throttling', 'reported', NULL, true, 'DOWN', 'Provider returned HTTP 429.', NULL, '2022-01-02 05:59:54.713676+00', NULL, NULL, '2022-01-02 05:59:54.713676+00', NULL, NULL, '{}', 1, '2022-01-02 05:59:54.713676+00', NULL, NULL),
	('partner', 'reported', NULL, true, 'UP', NULL, 104, '2022-01-02 05:59:54.713676+00', NULL, NULL, '2022-01-02 05:59:54.713676+00', NULL, NULL, '{}', 1, '2022-01-02 05:59:54.713676+00', NULL, NULL),
	('model', 'evm', '777', true, 'UP', NULL, 50, '2022-01-02 05:59:58.350847+00', 50, '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6', '2022-01-02 05:59:58.350847+00', 48, '0xab1b01dc79f72d7568d660c7bfe1c4d7aa43615e10a7b5b45c232ed18b0bd029', '{}', 3, '2022-01-02 05:59:55.519043+00', 10, '2022-01-02 06:00:28.534391+00'),
	('stellar', 'stellar', 'Standalone Network ; February 2017', true, 'UP', NULL, 6000, '2022-01-02 05:59:55.908129+00', 6000, NULL, '2022-01-02 05:59:55.915957+00', 6000, NULL, '{[1003,3000)}', 3, '2022-01-02 05:59:53.535184+00', 11, '2022-01-02 06:00:28.537881+00'),
	('pushed', 'reported', NULL, true, 'UP', NULL, 104, '2022-01-02 05:59:43.386901+00', NULL, NULL, '2022-01-02 05:59:43.662972+00', NULL, NULL, '{}', 1, '2022-01-02 05:59:43.662972+00', NULL, NULL);

INSERT INTO public.deliveries (id, webhook_id, event_seq, transfer_id, tries, hurried, next_attempt_at, created_at, status, attempts) VALUES
	('54894c4e-21e8-4726-b52b-4217a3d70beb', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 24, NULL, 1, false, NULL, '2022-01-02 05:59:55.129996+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.142Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('e6f05840-f10d-4856-87e3-78cdb2dcaf48', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 25, '00000000-0029-89bf-855a-c2d1955da63b', 1, false, NULL, '2022-01-02 05:59:55.217213+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.228Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('4a812e6c-8b09-4a5f-bd00-6d110917bbb3', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 26, '00000000-0029-8292-82c0-d7fd5bee223d', 1, false, NULL, '2022-01-02 05:59:55.217213+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.229Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('f7099587-1379-449e-b87e-966a131dc2f3', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 27, '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, false, NULL, '2022-01-02 05:59:55.217213+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.229Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('b2749193-c80b-4002-b11a-8f6656d98dbe', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 28, '00000000-002a-8db5-81fa-19d91470da8c', 1, false, NULL, '2022-01-02 05:59:55.217213+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.229Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('b1bf7709-30c2-4322-8049-445880436b3c', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 29, NULL, 1, false, NULL, '2022-01-02 05:59:55.320858+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.330Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('33b61474-a583-4765-a72a-d3b0f80cf629', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 30, '00000000-0029-89bf-855a-c2d1955da63b', 1, false, NULL, '2022-01-02 05:59:55.334455+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.342Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('d989c6e1-86a9-476e-9cbc-a23beebc93a7', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 31, '00000000-0029-8292-82c0-d7fd5bee223d', 1, false, NULL, '2022-01-02 05:59:55.334455+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.343Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('2bd26f4f-e7b7-4423-bfc7-8781b6839997', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 32, '00000000-002a-8db5-81fa-19d91470da8c', 1, false, NULL, '2022-01-02 05:59:55.334455+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.343Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('4cb5607b-2e6e-4e53-8ae2-4f28ee7dd90c', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 33, '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, false, NULL, '2022-01-02 05:59:55.334455+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.343Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('dc5ad806-00c4-4ef1-a3cd-55a44679465b', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 34, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, NULL, '2022-01-02 05:59:55.412974+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.422Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('1b2da123-edc6-44a6-9b11-c4e83a2f11f2', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 35, '00000000-002d-88ff-893e-9266da77dc72', 1, false, NULL, '2022-01-02 05:59:55.412974+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.423Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('f4bcfae3-28ff-4fd3-b769-e05de6e4b516', 'b244e746-d755-4492-8d0e-6502c47f480d', 36, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, '2022-01-02 06:10:26.695751+00', '2022-01-02 05:59:55.5254+00', 'PENDING', '[{"at": "2022-01-02T05:59:55.534Z", "error": null, "status": 410, "response": "", "durationMs": 2}]'),
	('0fac762f-14f3-4b62-ad7a-6de79ede84e4', 'b244e746-d755-4492-8d0e-6502c47f480d', 37, '00000000-002d-88ff-893e-9266da77dc72', 1, false, '2022-01-02 06:10:06.500811+00', '2022-01-02 05:59:55.5254+00', 'PENDING', '[{"at": "2022-01-02T05:59:55.535Z", "error": null, "status": 410, "response": "", "durationMs": 1}]'),
	('3ab87dc4-aaba-4791-9264-b0090f464536', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 36, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, NULL, '2022-01-02 05:59:55.525344+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.536Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('0f7123b4-ddfd-42d9-9027-f120957cab8b', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 37, '00000000-002d-88ff-893e-9266da77dc72', 1, false, NULL, '2022-01-02 05:59:55.525344+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.537Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('f12a8593-164d-4064-867a-1be53160fe3d', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 38, '00000000-002e-8bd1-864a-5cbd5acdd649', 1, false, NULL, '2022-01-02 05:59:55.563962+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.571Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('90b104a3-d02b-455a-91c7-8664413ff063', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 39, NULL, 1, false, NULL, '2022-01-02 05:59:55.650558+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.652Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('9ae7c312-5014-479e-9353-6e572044cf38', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 40, '00000000-0007-843d-816a-33139c7f87c5', 1, false, NULL, '2022-01-02 05:59:55.679239+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.688Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('3190931d-4cbe-4d1d-9c1c-87276d437d8a', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 41, NULL, 1, false, NULL, '2022-01-02 05:59:55.730661+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.733Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('df29b529-d2b0-4582-b8bc-5ebfe3ba354d', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 42, '00000000-03e9-896f-80bb-519055232d88', 1, false, NULL, '2022-01-02 05:59:55.832948+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.836Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('33436cfe-3408-4a97-b623-52790c4225d8', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 43, '00000000-03ea-8ff2-8a01-a7ef41c09393', 1, false, NULL, '2022-01-02 05:59:55.832948+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.836Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('db28bb02-73c0-40c9-9038-f2332ca7387e', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 44, NULL, 1, false, NULL, '2022-01-02 05:59:55.915614+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.921Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('9b93520c-1538-48ec-a7cf-40c473723dd8', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 45, NULL, 1, false, NULL, '2022-01-02 05:59:55.963655+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:55.969Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('7cb20de1-7f90-490b-a74a-7bd27f669b15', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 46, 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 1, false, NULL, '2022-01-02 05:59:55.99487+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:56.002Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('98a9ddb9-0e11-4601-9499-5e5f64aa8608', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 47, 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 1, false, NULL, '2022-01-02 05:59:56.007085+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:56.019Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('46b233fc-f9c2-432a-ad31-651b7b3dc1c5', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 48, '977e0675-3e67-821b-8be6-6fb51d0abc6c', 1, false, NULL, '2022-01-02 05:59:56.022921+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:56.033Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('dd17b32c-99da-4489-8565-1fe67b08fa96', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 49, '977e0675-3e67-821b-8be6-6fb51d0abc6c', 1, false, NULL, '2022-01-02 05:59:56.034618+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:56.045Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('27b91d7b-3893-4010-9c58-cd482e8e917b', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 50, 'f2deb5df-eff2-8312-8841-870c4734ad95', 1, false, NULL, '2022-01-02 05:59:56.034618+00', 'DELIVERED', '[{"at": "2022-01-02T05:59:56.045Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('f7d34aa3-b301-4a4f-9914-2e8d769689e0', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 52, '96a7b126-884f-8ae2-8bfc-cd66d37a64a9', 1, false, '2022-01-02 06:10:16.554993+00', '2022-01-02 05:59:56.078455+00', 'PENDING', '[{"at": "2022-01-02T05:59:56.090Z", "error": null, "status": 500, "response": "", "durationMs": 2}]'),
	('f72080b4-7e6c-4cc1-81ac-0b096b1440d9', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 51, 'efb72f4b-6846-8e28-8a6a-61b56b28f7d6', 2, false, NULL, '2022-01-02 05:59:56.071246+00', 'DEAD', '[{"at": "2022-01-02T05:59:56.076Z", "error": null, "status": 500, "response": "", "durationMs": 2}, {"at": "2022-01-02T05:59:56.121Z", "error": null, "status": 500, "response": "", "durationMs": 1}]'),
	('c981dcdd-44c8-4c13-97c9-2e3dd06f5a63', 'a20fdfae-ffa8-458e-96ad-edcc90c79165', 53, '9a870093-6fa9-8a1d-8dc5-f24183788961', 0, false, '2022-01-02 05:59:56.148881+00', '2022-01-02 05:59:56.148881+00', 'PENDING', '[]');

INSERT INTO public.events (seq, id, created_at, transfer_id, confirmations, type, data) OVERRIDING SYSTEM VALUE VALUES
	(24, '2264df78-9160-8c11-8483-798ed7e12d11', '2022-01-02 05:59:55.126+00', NULL, NULL, 'transaction.included', '{"id":"6850b321-3161-40c6-ad53-cc1d705ac684","chainId":"model","txHash":"0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33","status":"INCLUDED","blockHeight":41,"confirmations":1,"from":null,"nonce":null,"replacedBy":null,"error":null,"expiresAt":"2022-01-02T06:29:55.098Z","version":2,"createdAt":"2022-01-02T05:59:55.098Z","updatedAt":"2022-01-02T05:59:55.120Z"}'),
	(25, 'f3110149-c01c-888b-881d-1aa4282a66c0', '2022-01-02 05:59:55.214+00', '00000000-0029-89bf-855a-c2d1955da63b', 2, 'transfer.seen', NULL),
	(26, 'd9441382-c9a4-825f-868d-626e128110a8', '2022-01-02 05:59:55.214+00', '00000000-0029-8292-82c0-d7fd5bee223d', 2, 'transfer.seen', NULL),
	(27, '0cfb75a7-adc8-80d6-80cf-b596cf682bf1', '2022-01-02 05:59:55.214+00', '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, 'transfer.seen', NULL),
	(28, 'a27f6a98-ca65-8d2a-84f4-ecdbc71c8be6', '2022-01-02 05:59:55.214+00', '00000000-002a-8db5-81fa-19d91470da8c', 1, 'transfer.seen', NULL),
	(29, 'b0381c2d-a41e-8293-8b40-96a34b6e0b95', '2022-01-02 05:59:55.317+00', NULL, NULL, 'transaction.confirmed', '{"id":"6850b321-3161-40c6-ad53-cc1d705ac684","chainId":"model","txHash":"0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33","status":"CONFIRMED","blockHeight":41,"confirmations":4,"from":null,"nonce":null,"replacedBy":null,"error":null,"expiresAt":"2022-01-02T06:29:55.098Z","version":3,"createdAt":"2022-01-02T05:59:55.098Z","updatedAt":"2022-01-02T05:59:55.314Z"}'),
	(30, 'fbcb8ab1-33b7-8ae5-8c0e-60278739809e', '2022-01-02 05:59:55.327+00', '00000000-0029-89bf-855a-c2d1955da63b', 4, 'transfer.confirmed', NULL),
	(31, '942c2088-ec0b-8d83-8109-626150ea7d9b', '2022-01-02 05:59:55.327+00', '00000000-0029-8292-82c0-d7fd5bee223d', 4, 'transfer.confirmed', NULL),
	(32, 'f04de9ff-0766-87ae-80fe-409d7e924a9d', '2022-01-02 05:59:55.327+00', '00000000-002a-8db5-81fa-19d91470da8c', 3, 'transfer.confirmed', NULL),
	(33, 'f8872928-26b8-8e3f-8aff-89e513b2c953', '2022-01-02 05:59:55.327+00', '00000000-002a-80fe-85f1-25d3cb5c2e96', 3, 'transfer.confirmed', NULL),
	(34, '231ddb58-7b50-8e5b-836a-f35e46b35405', '2022-01-02 05:59:55.41+00', '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, 'transfer.seen', NULL),
	(35, '9b74d4fb-9e8a-8121-87e0-346632660e48', '2022-01-02 05:59:55.41+00', '00000000-002d-88ff-893e-9266da77dc72', 1, 'transfer.seen', NULL),
	(36, 'b3f69960-bd9f-8f89-8e1e-c9d8533a3653', '2022-01-02 05:59:55.522+00', '00000000-002d-8f8a-8e6b-ed293e7da9af', 0, 'transfer.reverted', NULL),
	(37, '1202e423-85b5-806f-80d8-80ec8cbe603d', '2022-01-02 05:59:55.522+00', '00000000-002d-88ff-893e-9266da77dc72', 0, 'transfer.reverted', NULL),
	(38, 'c4103cb6-4da9-8a66-8849-4fe18d3d21be', '2022-01-02 05:59:55.561+00', '00000000-002e-8bd1-864a-5cbd5acdd649', 3, 'transfer.confirmed', NULL),
	(39, '7b022e2f-7838-8658-8560-84a335cfc461', '2022-01-02 05:59:55.648+00', NULL, NULL, 'sync_run.succeeded', '{"id":"e2b526b4-2359-4536-9469-25243e2ddbfb","targetType":"ADDRESS","targetId":"b12a94f1-fd07-44e7-8f61-f0313962d30c","automatic":false,"status":"SUCCEEDED","failureAttempts":0,"lastRequeueReason":null,"nextAttemptAt":null,"lastError":null,"eventsSeen":2,"eventsChanged":1,"progress":{"done":1,"waiting":0,"failed":0,"total":1},"createdAt":"2022-01-02T05:59:55.593Z","startedAt":"2022-01-02T05:59:55.597Z","finishedAt":"2022-01-02T05:59:55.641Z"}'),
	(40, '8cb34d01-b530-8363-8956-49328fd55f87', '2022-01-02 05:59:55.673+00', '00000000-0007-843d-816a-33139c7f87c5', 42, 'transfer.confirmed', NULL),
	(41, '4803c736-fe67-85a0-815e-2bdc3b409187', '2022-01-02 05:59:55.729+00', NULL, NULL, 'sync_run.succeeded', '{"id":"48b817ce-67b1-4d53-a9f8-52c265dce36d","targetType":"ADDRESS","targetId":"b12a94f1-fd07-44e7-8f61-f0313962d30c","automatic":false,"status":"SUCCEEDED","failureAttempts":0,"lastRequeueReason":null,"nextAttemptAt":null,"lastError":null,"eventsSeen":2,"eventsChanged":0,"progress":{"done":1,"waiting":0,"failed":0,"total":1},"createdAt":"2022-01-02T05:59:55.665Z","startedAt":"2022-01-02T05:59:55.675Z","finishedAt":"2022-01-02T05:59:55.722Z"}'),
	(42, '1312dabf-2473-86b5-8d54-9521e92235d8', '2022-01-02 05:59:55.829+00', '00000000-03e9-896f-80bb-519055232d88', 2, 'transfer.confirmed', NULL),
	(43, 'fad11807-5748-8aee-8b6d-7e6bbdc2a766', '2022-01-02 05:59:55.829+00', '00000000-03ea-8ff2-8a01-a7ef41c09393', 1, 'transfer.confirmed', NULL),
	(44, 'e72666c8-ca74-8e64-82d9-6cfa0002b4fb', '2022-01-02 05:59:55.911+00', NULL, NULL, 'chain.gap', '{"id":"stellar","provider":"stellar","enabled":true,"status":"UP","headHeight":6000,"scannedHeight":4999,"confirmedHeight":4999,"gaps":[{"fromBlock":1003,"toBlock":4999}],"lastError":null,"assets":[{"symbol":"XLM","contract":"CDMLFMKMMD7MWZP3FKUBZPVHTUEDLSX4BYGYKH4GCESXYHS3IHQ4EIG4","native":true,"decimals":7,"enabled":true},{"symbol":"USDC","contract":"CCGYI5IPMB7SA4PFJJ2DZOIAOU4L23CXQT2OWQPUO23RRT4XLSK2ONAX","native":false,"decimals":7,"enabled":true}],"fromBlock":1003,"toBlock":4999}'),
	(45, 'f4879e32-d7f6-8858-8048-8531348f07c3', '2022-01-02 05:59:55.962+00', NULL, NULL, 'sync_run.failed', '{"id":"e392c940-ac43-4a94-ae56-e3c25348c032","targetType":"CHAIN","targetId":"stellar","automatic":false,"status":"FAILED","failureAttempts":0,"lastRequeueReason":"CONTINUATION","nextAttemptAt":null,"lastError":"1997 of the ledgers are older than any endpoint keeps. The others were read.","eventsSeen":0,"eventsChanged":0,"progress":{"done":2000,"waiting":0,"failed":1997,"total":3997},"createdAt":"2022-01-02T05:59:55.928Z","startedAt":"2022-01-02T05:59:55.934Z","finishedAt":"2022-01-02T05:59:55.959Z"}'),
	(46, '8fbdce7a-e2b6-8ce0-8e77-a80c300fac33', '2022-01-02 05:59:55.99+00', 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 5, 'transfer.seen', '{"blockHeight":100,"blockHash":null}'),
	(47, 'cc410f79-3a28-8b66-8172-9ea03de764b1', '2022-01-02 05:59:56.002+00', 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(48, '5bfc6ce5-ad34-8adf-8dee-f1abf4806aa9', '2022-01-02 05:59:56.015+00', '977e0675-3e67-821b-8be6-6fb51d0abc6c', 5, 'transfer.confirmed', NULL),
	(49, '023d4153-7771-8717-83cd-4498436d1d94', '2022-01-02 05:59:56.027+00', '977e0675-3e67-821b-8be6-6fb51d0abc6c', 0, 'transfer.reverted', NULL),
	(50, '36cc5971-1e00-83bf-8969-7f7272b2b1f0', '2022-01-02 05:59:56.035+00', 'f2deb5df-eff2-8312-8841-870c4734ad95', 5, 'transfer.seen', '{"blockHeight":100,"blockHash":null}'),
	(51, 'eea5ef70-c1a3-865e-89cd-46fd2cf1c755', '2022-01-02 05:59:56.069+00', 'efb72f4b-6846-8e28-8a6a-61b56b28f7d6', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(52, 'e2329ff0-3983-81e0-85b1-1bf312c17a7b', '2022-01-02 05:59:56.08+00', '96a7b126-884f-8ae2-8bfc-cd66d37a64a9', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(53, '2885faed-34e6-8290-835a-23cc24e88438', '2022-01-02 05:59:56.146+00', '9a870093-6fa9-8a1d-8dc5-f24183788961', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(54, '267c44b1-57e7-824c-8c47-b2a168b506ec', '2022-01-02 05:59:56.336+00', '4a560fe5-16d8-8c19-8cd0-213fc92ca5a5', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(55, 'a6174182-0d55-8376-819e-b1b89e0b8e1a', '2022-01-02 05:59:56.353+00', '032d9793-97d9-8f0e-8e58-a1eab5dbf316', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(56, '446935a7-acad-8608-8a6d-ca04e4286415', '2022-01-02 05:59:56.353+00', '39b494a4-14fb-84d6-8fad-a1d0005e01b6', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(57, '3e779630-c1bf-847f-8a31-c9ac10dd73f5', '2022-01-02 05:59:58.369+00', '00000000-0031-853b-80fb-73b4e9cb173e', 2, 'transfer.seen', NULL),
	(58, '123025a2-0da5-8953-8fa8-9ed5af8588b8', '2022-01-02 05:59:58.369+00', '00000000-0032-83c6-8ca7-bdb5085c04fa', 1, 'transfer.seen', NULL),
	(59, '36a78df3-7606-858d-8c93-1f1ab1a24a5b', '2022-01-02 05:59:58.376+00', NULL, NULL, 'transaction.included', '{"id":"e1b53b6a-52fb-4abe-b970-6a75e120b260","chainId":"model","txHash":"0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4","status":"INCLUDED","blockHeight":49,"confirmations":2,"from":null,"nonce":null,"replacedBy":null,"error":null,"expiresAt":"2022-01-02T06:29:58.332Z","version":2,"createdAt":"2022-01-02T05:59:58.332Z","updatedAt":"2022-01-02T05:59:58.370Z"}'),
	(60, '4c091937-aac5-8665-846d-dec838ac0114', '2022-01-02 05:59:58.504+00', '00000000-0005-8e9b-85b9-0b2921b0b04a', 46, 'transfer.confirmed', NULL);

INSERT INTO public.feed_horizon (singleton, seq, created_at) VALUES
	(true, 23, '2022-01-02 05:59:47.356+00');

INSERT INTO public.migrations (id, "timestamp", name) VALUES
	(1, 1798761600001, 'Ledger1798761600001'),
	(2, 1798761600002, 'Users1798761600002'),
	(3, 1798761600003, 'SyncRuns1798761600003'),
	(4, 1798761600004, 'WatchedTransactions1798761600004'),
	(5, 1798761600005, 'Webhooks1798761600005');

INSERT INTO public.provider_holds (chain_id, held_until) VALUES
	('throttling', '2022-01-02 06:09:58.234972+00');

INSERT INTO public.sync_run_addresses (run_id, seq, address_id, chain_id, status, attempts, next_attempt_at, last_error, failed_before, progressed, next_block, to_block, owed_from, lost_before, synced_assets) VALUES
	('e2b526b4-2359-4536-9469-25243e2ddbfb', 3, 'b12a94f1-fd07-44e7-8f61-f0313962d30c', 'model', 'SYNCED', 0, NULL, NULL, false, true, 47, 46, 1, NULL, '{}'),
	('48b817ce-67b1-4d53-a9f8-52c265dce36d', 3, 'b12a94f1-fd07-44e7-8f61-f0313962d30c', 'model', 'SYNCED', 0, NULL, NULL, false, true, 47, 46, 6, NULL, '{}'),
	('27928883-38ba-4d4f-ae9e-b1c91f80309c', 9, '089e8ad8-9af6-4d75-9458-8da956713798', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500.', true, false, 0, NULL, NULL, NULL, '{}'),
	('27928883-38ba-4d4f-ae9e-b1c91f80309c', 7, '3e1c5dd5-7ccd-46bd-b2b1-12b279136365', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500.', true, false, 0, NULL, NULL, NULL, '{}'),
	('27928883-38ba-4d4f-ae9e-b1c91f80309c', 8, '1fd8deb8-7e3e-42a7-ab7c-959f25f83564', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500.', true, false, 0, NULL, NULL, NULL, '{}'),
	('6e6b093d-2cb8-43f7-9b0b-1ebb97ed015b', 10, '77032303-4769-473f-b4e1-a4474eb87a94', 'partner', 'WAITING', 1, '2022-01-02 06:07:49.547883+00', 'Provider returned HTTP 500.', true, false, 0, NULL, NULL, NULL, '{}'),
	('834d8105-9d56-43aa-b330-f3b9e1696429', 14, '719f5214-a044-40e7-9838-b995bbdb8f62', 'partner', 'PENDING', 0, NULL, NULL, false, false, 0, NULL, NULL, NULL, '{}'),
	('834d8105-9d56-43aa-b330-f3b9e1696429', 11, '657ee648-528a-4263-8382-2d4c9ad3c6eb', 'partner', 'SYNCED', 0, NULL, NULL, false, true, 0, NULL, NULL, NULL, '{7}'),
	('834d8105-9d56-43aa-b330-f3b9e1696429', 12, 'b1f4d5f7-b1fa-49f3-ba43-ce1251d01822', 'partner', 'WAITING', 1, '2022-01-02 06:08:02.053316+00', 'Provider returned HTTP 500.', true, false, 0, NULL, NULL, NULL, '{}'),
	('834d8105-9d56-43aa-b330-f3b9e1696429', 13, '53d05a90-6307-4c94-9b8c-1f5e94538882', 'partner', 'PENDING', 0, NULL, NULL, false, true, 0, NULL, NULL, NULL, '{}'),
	('4eee56e6-4ee3-464c-996e-f3193bd690b3', 15, '4c30eaaf-4598-400e-8722-f517817330c4', 'throttling', 'PENDING', 0, NULL, NULL, false, false, 0, NULL, NULL, NULL, '{}');

INSERT INTO public.sync_run_cursors (run_id, digest) VALUES
	('834d8105-9d56-43aa-b330-f3b9e1696429', '\xcb8cdf0b0e23b6118d7cccdb65bddd7613a53fea8cb6db9624ec197da3bad437');

INSERT INTO public.sync_runs (id, seq, target_type, target_id, automatic, status, failure_attempts, progressed, last_requeue_reason, next_attempt_at, backoffs, last_error, events_seen, events_changed, requested_from, requested_own, pass_memory, blocks_left, blocks_done, blocks_lost, final_progress, created_at, started_at, finished_at, lease_epoch, lease_until) OVERRIDING SYSTEM VALUE VALUES
	('6e6b093d-2cb8-43f7-9b0b-1ebb97ed015b', 5, 'ACCOUNT', 'cd6ac39a-8d44-4cc6-9695-b349fb280d50', false, 'QUEUED', 0, false, 'ADDRESS_RETRY', '2022-01-02 06:07:49.547883+00', '{}', '1 address waits to be retried: Provider returned HTTP 500.', 0, 0, NULL, false, '{"chains": {"partner": {"streak": [{"seq": 10, "attempts": 0, "stubborn": false}], "suspects": []}}, "witnessAtOnce": false}', '{}', 0, 0, NULL, '2022-01-02 05:59:56.253532+00', '2022-01-02 05:59:56.255462+00', NULL, NULL, NULL),
	('e2b526b4-2359-4536-9469-25243e2ddbfb', 1, 'ADDRESS', 'b12a94f1-fd07-44e7-8f61-f0313962d30c', false, 'SUCCEEDED', 0, true, NULL, '2022-01-02 05:59:55.593328+00', '{}', NULL, 2, 1, NULL, false, NULL, '{}', 0, 0, '{"done" : 1, "waiting" : 0, "failed" : 0, "total" : 1}', '2022-01-02 05:59:55.593328+00', '2022-01-02 05:59:55.597868+00', '2022-01-02 05:59:55.641175+00', NULL, NULL),
	('48b817ce-67b1-4d53-a9f8-52c265dce36d', 2, 'ADDRESS', 'b12a94f1-fd07-44e7-8f61-f0313962d30c', false, 'SUCCEEDED', 0, true, NULL, '2022-01-02 05:59:55.66572+00', '{}', NULL, 2, 0, NULL, false, NULL, '{}', 0, 0, '{"done" : 1, "waiting" : 0, "failed" : 0, "total" : 1}', '2022-01-02 05:59:55.66572+00', '2022-01-02 05:59:55.675703+00', '2022-01-02 05:59:55.722534+00', NULL, NULL),
	('27928883-38ba-4d4f-ae9e-b1c91f80309c', 4, 'ACCOUNT', '21908626-ebc1-42e8-9f69-e89a99402ee4', false, 'QUEUED', 1, false, 'FAILURE', '2022-01-02 06:08:03.403444+00', '{"partner": 1641103683403.4443}', 'Provider unavailable: 3 addresses in a row failed, the last with: Provider returned HTTP 500.', 0, 0, NULL, false, '{"chains": {"partner": {"streak": [], "suspects": [7, 8, 9]}}, "witnessAtOnce": false}', '{}', 0, 0, NULL, '2022-01-02 05:59:56.175027+00', '2022-01-02 05:59:56.178702+00', NULL, NULL, NULL),
	('834d8105-9d56-43aa-b330-f3b9e1696429', 6, 'ACCOUNT', '22807b8b-237d-45b1-9e21-3e94e3de4839', false, 'RUNNING', 0, true, NULL, '2022-01-02 05:59:56.297467+00', '{}', NULL, 3, 3, NULL, false, '{"chains": {"partner": {"streak": [], "suspects": []}}, "witnessAtOnce": false}', '{}', 0, 0, NULL, '2022-01-02 05:59:56.297467+00', '2022-01-02 05:59:56.300721+00', NULL, 37, '2022-01-02 06:00:26.34761+00'),
	('e392c940-ac43-4a94-ae56-e3c25348c032', 3, 'CHAIN', 'stellar', false, 'FAILED', 0, true, 'CONTINUATION', '2022-01-02 05:59:55.947306+00', '{}', '1997 of the ledgers are older than any endpoint keeps. The others were read.', 0, 0, NULL, false, NULL, '{}', 2000, 1997, '{"done" : 2000, "waiting" : 0, "failed" : 1997, "total" : 3997}', '2022-01-02 05:59:55.928373+00', '2022-01-02 05:59:55.934308+00', '2022-01-02 05:59:55.959365+00', NULL, NULL),
	('1e574d09-be3d-49f8-933e-538079398954', 8, 'CHAIN', 'model', false, 'RUNNING', 0, true, NULL, '2022-01-02 05:59:58.453733+00', '{}', NULL, 2, 2, NULL, false, NULL, '{[25,41)}', 24, 0, NULL, '2022-01-02 05:59:58.453733+00', '2022-01-02 05:59:58.462183+00', NULL, 42, '2022-01-02 06:00:28.528128+00'),
	('4eee56e6-4ee3-464c-996e-f3193bd690b3', 7, 'ADDRESS', '4c30eaaf-4598-400e-8722-f517817330c4', true, 'QUEUED', 1, false, 'FAILURE', '2022-01-02 06:09:58.240761+00', '{"throttling": 1641103798240.761}', 'Provider returned HTTP 429.', 0, 0, NULL, false, NULL, '{}', 0, 0, NULL, '2022-01-02 05:59:58.206637+00', '2022-01-02 05:59:58.209042+00', NULL, NULL, NULL);

INSERT INTO public.transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, first_seen_at, confirmed_at, reverted_at, counterparty_account_id, replaces, amount, tx_hash, address, block_hash, counterparty, memo, memo_type) VALUES
	('db24c3e2-07f1-861f-858f-154a3ebdac9f', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:44.017+00', '2022-01-02 05:59:44.017+00', '2022-01-02 05:59:44.017+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('ce79a354-772d-8306-8762-72a63c663d44', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 1, 100, '2022-01-02 05:59:44.028+00', '2022-01-02 05:59:44.028+00', '2022-01-02 05:59:44.028+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('ee74e535-dcb9-8aa0-8bd7-9d2c569eea38', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 2, 100, '2022-01-02 05:59:44.046+00', '2022-01-02 05:59:44.046+00', '2022-01-02 05:59:44.046+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('204103de-484b-82e6-8098-39ab5948eea9', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 3, 100, '2022-01-02 05:59:44.06+00', '2022-01-02 05:59:44.06+00', '2022-01-02 05:59:44.06+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('d3ca8005-f871-81b7-8b9b-258dd4badf6b', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 4, 100, '2022-01-02 05:59:44.072+00', '2022-01-02 05:59:44.072+00', '2022-01-02 05:59:44.072+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('eb445e25-c9a4-8114-8ee9-9827822906c7', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 5, 100, '2022-01-02 05:59:44.08+00', '2022-01-02 05:59:44.08+00', '2022-01-02 05:59:44.08+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('1b758d9b-dafa-8768-8757-46a21398b665', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 6, 100, '2022-01-02 05:59:44.09+00', '2022-01-02 05:59:44.09+00', '2022-01-02 05:59:44.09+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('f4988b08-c1b9-8f3d-86f6-bcc3f3a134a9', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 7, 100, '2022-01-02 05:59:44.108+00', '2022-01-02 05:59:44.108+00', '2022-01-02 05:59:44.108+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('2fc3439b-1a12-8669-8a90-f6b7b8664795', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 8, 100, '2022-01-02 05:59:44.118+00', '2022-01-02 05:59:44.118+00', '2022-01-02 05:59:44.118+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('b3c996cc-ff93-828c-801d-163f060efc8f', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 9, 100, '2022-01-02 05:59:44.133+00', '2022-01-02 05:59:44.133+00', '2022-01-02 05:59:44.133+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('c3bd87df-f15f-860e-8f50-17dec7a74dde', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 10, 100, '2022-01-02 05:59:44.147+00', '2022-01-02 05:59:44.147+00', '2022-01-02 05:59:44.147+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('aa00a45d-51fc-8385-88cc-7f221aaf49dd', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 11, 100, '2022-01-02 05:59:44.155+00', '2022-01-02 05:59:44.155+00', '2022-01-02 05:59:44.155+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('e923965d-d823-8426-8c4e-2bfe38bf7958', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 12, 100, '2022-01-02 05:59:44.164+00', '2022-01-02 05:59:44.164+00', '2022-01-02 05:59:44.164+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('b11d7463-0567-8c60-8b4f-6134d40cd24d', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 13, 100, '2022-01-02 05:59:44.179+00', '2022-01-02 05:59:44.179+00', '2022-01-02 05:59:44.179+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('cae2643d-a106-82e8-878a-7ae9be1b6761', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 14, 100, '2022-01-02 05:59:44.193+00', '2022-01-02 05:59:44.193+00', '2022-01-02 05:59:44.193+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('a4275e80-4469-88e6-8464-5b8af81320f3', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 15, 100, '2022-01-02 05:59:44.206+00', '2022-01-02 05:59:44.206+00', '2022-01-02 05:59:44.206+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('5bfe873e-fb88-8cf8-84de-95512f4e86e4', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 16, 100, '2022-01-02 05:59:44.217+00', '2022-01-02 05:59:44.217+00', '2022-01-02 05:59:44.217+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('49733518-7f1a-8f52-8ab9-10a6fe3f2fc3', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 17, 100, '2022-01-02 05:59:44.228+00', '2022-01-02 05:59:44.228+00', '2022-01-02 05:59:44.228+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('71354cb3-4cc6-80ab-874a-1d6b19c5abce', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 18, 100, '2022-01-02 05:59:44.239+00', '2022-01-02 05:59:44.239+00', '2022-01-02 05:59:44.239+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('4684ef10-151c-837f-8e87-2b42e3935433', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 19, 100, '2022-01-02 05:59:44.249+00', '2022-01-02 05:59:44.249+00', '2022-01-02 05:59:44.249+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('272989ad-1036-874b-8a01-37265f653302', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 20, 100, '2022-01-02 05:59:44.306+00', '2022-01-02 05:59:44.306+00', '2022-01-02 05:59:44.306+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('c257a9f4-403a-8257-8c79-67a8ceddf4cd', '627297e2-c66f-4f3a-b6e1-b5e98ab2ac60', '5de9922c-9583-453f-aadf-5e2a6b591400', 2, 'CONFIRMED', 'INBOUND', false, 21, 100, '2022-01-02 05:59:47.353+00', '2022-01-02 05:59:47.353+00', '2022-01-02 05:59:47.353+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL),
	('00000000-0029-89bf-855a-c2d1955da63b', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'CONFIRMED', 'INBOUND', false, 0, 41, '2023-11-14 22:21:32+00', '2022-01-02 05:59:55.206+00', '2022-01-02 05:59:55.314+00', NULL, NULL, NULL, 1500000, '0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-002a-8db5-81fa-19d91470da8c', '7c3f8500-0cb4-44d5-9e62-53ab16b85649', 'b12a94f1-fd07-44e7-8f61-f0313962d30c', 1, 'CONFIRMED', 'INBOUND', false, 0, 42, '2023-11-14 22:21:44+00', '2022-01-02 05:59:55.206+00', '2022-01-02 05:59:55.314+00', NULL, 'd314dab3-f6b4-4d49-bc3a-93464a322065', NULL, 1000000, '0xb1c6f72372084a1153bfa1bf1be8e728ac0018c0ae067c0c4f3f798b1d5a0927', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', NULL, NULL),
	('00000000-002a-80fe-85f1-25d3cb5c2e96', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'CONFIRMED', 'OUTBOUND', false, 0, 42, '2023-11-14 22:21:44+00', '2022-01-02 05:59:55.206+00', '2022-01-02 05:59:55.314+00', NULL, '7c3f8500-0cb4-44d5-9e62-53ab16b85649', NULL, 1000000, '0xb1c6f72372084a1153bfa1bf1be8e728ac0018c0ae067c0c4f3f798b1d5a0927', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', NULL, NULL),
	('00000000-0029-8292-82c0-d7fd5bee223d', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 6, 'CONFIRMED', 'INBOUND', false, 0, 41, '2023-11-14 22:21:32+00', '2022-01-02 05:59:55.206+00', '2022-01-02 05:59:55.314+00', NULL, '7c3f8500-0cb4-44d5-9e62-53ab16b85649', NULL, 1180591620717411303425, '0xc85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', NULL, NULL),
	('00000000-002d-8f8a-8e6b-ed293e7da9af', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'REVERTED', 'INBOUND', false, 0, 45, '2023-11-14 22:22:20+00', '2022-01-02 05:59:55.4+00', NULL, '2022-01-02 05:59:55.519+00', NULL, NULL, 2000000, '0x6f0b4ad028a8b9ba96811665fbd0bedf8ce86a7d5ea12620a3819c05b9446bd6', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x6ea4e99909c3e9bc86647037e8ff33bbf5b59c77eaaa31fa7ba649f1c0604c45', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-002d-88ff-893e-9266da77dc72', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'REVERTED', 'INBOUND', false, 0, 45, '2023-11-14 22:22:20+00', '2022-01-02 05:59:55.4+00', NULL, '2022-01-02 05:59:55.519+00', NULL, NULL, 666, '0x984636b28ec469faf25d90bee8bc9d131c6b00a5ff7cce2761ffb4f41b27eb6a', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x6ea4e99909c3e9bc86647037e8ff33bbf5b59c77eaaa31fa7ba649f1c0604c45', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-002e-8bd1-864a-5cbd5acdd649', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'CONFIRMED', 'INBOUND', false, 0, 46, '2023-11-14 22:22:32+00', '2022-01-02 05:59:55.546+00', '2022-01-02 05:59:55.546+00', NULL, NULL, '00000000-002d-8f8a-8e6b-ed293e7da9af', 2000000, '0x6f0b4ad028a8b9ba96811665fbd0bedf8ce86a7d5ea12620a3819c05b9446bd6', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xd0df961c067d1a4a68407b6a44a8bf2d6be7e0fb7a8c90b61dd0e83544e20f14', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-0007-843d-816a-33139c7f87c5', '7c3f8500-0cb4-44d5-9e62-53ab16b85649', 'b12a94f1-fd07-44e7-8f61-f0313962d30c', 1, 'CONFIRMED', 'INBOUND', false, 0, 7, '2023-11-14 22:14:44+00', '2022-01-02 05:59:55.628+00', '2022-01-02 05:59:55.628+00', NULL, NULL, NULL, 7, '0x92afb464e471ed6b58c1fbe0ae16853d1b05f325c125d8cc0451b607fbe1e21b', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '0x40572d2357d261b7add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-03e9-896f-80bb-519055232d88', '1eeae095-1731-4b6e-86b5-b8ccaa92e7e2', '3aaf62d2-57bb-469b-8cbb-043bc387885e', 5, 'CONFIRMED', 'INBOUND', false, 0, 1001, '2023-11-14 23:36:45+00', '2022-01-02 05:59:55.821+00', '2022-01-02 05:59:55.821+00', NULL, NULL, NULL, 10, 'ea518d598ef4ea6699900e3583b7d3170c72ceeffe974d34ec4d27fbb240fe48', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', NULL, 'GABAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEJXA', NULL, NULL),
	('00000000-03ea-8ff2-8a01-a7ef41c09393', 'fd588ca9-8654-4c32-855a-43d1b63dc6de', '9de981e9-d16b-40ba-9da7-5e35c13e0d3c', 5, 'CONFIRMED', 'INBOUND', false, 0, 1002, '2023-11-14 23:36:50+00', '2022-01-02 05:59:55.821+00', '2022-01-02 05:59:55.821+00', NULL, NULL, NULL, 20, 'a5a2b7d665133a1245b7501c295855bb6c77cbf36992c1f67b64213646fbce0a', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', NULL, 'GABAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEJXA', 'customer 7', 'text'),
	('f2cb9b9c-e90f-85ff-8691-112d146325c4', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:55.987+00', '2022-01-02 05:59:55.987+00', '2022-01-02 05:59:55.994+00', NULL, NULL, NULL, 1500000, 'confirmed', 'wallet', NULL, NULL, NULL, NULL),
	('977e0675-3e67-821b-8be6-6fb51d0abc6c', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'REVERTED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.008+00', '2022-01-02 05:59:56.008+00', '2022-01-02 05:59:56.008+00', '2022-01-02 05:59:56.021+00', NULL, NULL, 1500000, 'reverted', 'wallet', 'lost', NULL, NULL, NULL),
	('f2deb5df-eff2-8312-8841-870c4734ad95', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'SEEN', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.031+00', '2022-01-02 05:59:56.031+00', NULL, NULL, NULL, NULL, 1500000, 'seen', 'wallet', NULL, NULL, NULL, NULL),
	('efb72f4b-6846-8e28-8a6a-61b56b28f7d6', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.063+00', '2022-01-02 05:59:56.063+00', '2022-01-02 05:59:56.063+00', NULL, NULL, NULL, 1500000, 'dead', 'wallet', NULL, NULL, NULL, NULL),
	('96a7b126-884f-8ae2-8bfc-cd66d37a64a9', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.073+00', '2022-01-02 05:59:56.073+00', '2022-01-02 05:59:56.073+00', NULL, NULL, NULL, 1500000, 'retried', 'wallet', NULL, NULL, NULL, NULL),
	('9a870093-6fa9-8a1d-8dc5-f24183788961', '6e63fa75-a998-4a8f-98cd-5f645b228c6a', '4690fe0a-6a66-4126-a633-3a7bbfbf865e', 2, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.142+00', '2022-01-02 05:59:56.142+00', '2022-01-02 05:59:56.142+00', NULL, NULL, NULL, 1500000, 'in flight', 'wallet', NULL, NULL, NULL, NULL),
	('032d9793-97d9-8f0e-8e58-a1eab5dbf316', '22807b8b-237d-45b1-9e21-3e94e3de4839', '53d05a90-6307-4c94-9b8c-1f5e94538882', 7, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.348+00', '2022-01-02 05:59:56.348+00', '2022-01-02 05:59:56.348+00', NULL, NULL, NULL, 1500000, 'tx-half-read', 'half-read', NULL, NULL, NULL, NULL),
	('39b494a4-14fb-84d6-8fad-a1d0005e01b6', '22807b8b-237d-45b1-9e21-3e94e3de4839', '53d05a90-6307-4c94-9b8c-1f5e94538882', 7, 'CONFIRMED', 'INBOUND', false, 1, 100, '2022-01-02 05:59:56.348+00', '2022-01-02 05:59:56.348+00', '2022-01-02 05:59:56.348+00', NULL, NULL, NULL, 1500000, 'tx-half-read', 'half-read', NULL, NULL, NULL, NULL),
	('00000000-0003-801c-898b-91ee2acc7073', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'CONFIRMED', 'INBOUND', true, 0, 3, '2023-11-14 22:13:56+00', '2022-01-02 05:59:58.482+00', '2022-01-02 05:59:58.482+00', NULL, NULL, NULL, 3, '0x8c073ef3484f708d841189a55b06bfaf2e3f5dca60f632c480f3409c244be60c', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x567744ae5cd2f67aa5ed24d01eb161c743c9bd6c62df2d07bbf70ea67de45aab', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-0005-8e9b-85b9-0b2921b0b04a', '7be7123f-6fc9-4a06-a920-0f760e038320', '03aeb9c2-0d23-4ac4-abd6-ccf77c890655', 1, 'CONFIRMED', 'INBOUND', false, 0, 5, '2023-11-14 22:14:20+00', '2022-01-02 05:59:58.482+00', '2022-01-02 05:59:58.482+00', NULL, NULL, NULL, 5, '0x1f0887801b76b9223b3c73a60205b647f2652bb64d2d37630c30b4f39f907bc7', '0xb2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2', '0x159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('4a560fe5-16d8-8c19-8cd0-213fc92ca5a5', '22807b8b-237d-45b1-9e21-3e94e3de4839', '657ee648-528a-4263-8382-2d4c9ad3c6eb', 7, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-02 05:59:56.321+00', '2022-01-02 05:59:56.321+00', '2022-01-02 05:59:56.321+00', NULL, NULL, NULL, 1500000, 'tx-synced', 'synced', NULL, NULL, NULL, NULL),
	('00000000-0031-853b-80fb-73b4e9cb173e', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'SEEN', 'INBOUND', false, 0, 49, '2023-11-14 22:23:08+00', '2022-01-02 05:59:58.351+00', NULL, NULL, NULL, NULL, 3000000, '0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', '0x9999999999999999999999999999999999999999', NULL, NULL),
	('00000000-0032-83c6-8ca7-bdb5085c04fa', 'd314dab3-f6b4-4d49-bc3a-93464a322065', '2bf6311f-d22c-4977-bcf3-4a977e72b16c', 1, 'SEEN', 'INBOUND', false, 0, 50, '2023-11-14 22:23:20+00', '2022-01-02 05:59:58.351+00', NULL, NULL, NULL, NULL, 777, '0x385b0700c39ed900dca5299e0b0dc1d236b688e24c46b9444daed5b2cf177197', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6', '0x9999999999999999999999999999999999999999', NULL, NULL);

INSERT INTO public.users (username, password_hash, role, created_at) VALUES
	('admin', '$argon2id$v=19$m=19456,t=2,p=1$oqC7/b2/B+PHEV2/UBClYQ$S+uQweGJOrGTPdMgLqOnz+pbNCaq6CXRTzaycGwa9F0', 'ADMIN', '2022-01-02 05:59:43.42326+00'),
	('reader', '$argon2id$v=19$m=19456,t=2,p=1$KLL6nhvY7K5xLvicUdIXig$+Ll2t9oSrpWonVju8320cJF7KK0BF9AoSjPljH6rPZE', 'READ', '2022-01-02 05:59:54.977024+00'),
	('operator', '$argon2id$v=19$m=19456,t=2,p=1$Z4n6tBldLfQxdUkTKoXieQ$BE+qLmign6p6GTVh7tSUDVECeVFq2z9xGXh68w4tKRU', 'OPERATOR', '2022-01-02 05:59:55.027672+00');

INSERT INTO public.watched_transactions (id, seq, chain_id, tx_hash, status, version, block_height, block_hash, sender, nonce, replaced_by, error, expires_at, next_check_at, created_at, updated_at, finished_at, lease_epoch, lease_until) OVERRIDING SYSTEM VALUE VALUES
	('6850b321-3161-40c6-ad53-cc1d705ac684', 2, 'model', '0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', 'CONFIRMED', 3, 41, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', NULL, NULL, NULL, NULL, '2022-01-02 06:29:55.098347+00', '2022-01-02 05:59:55.414504+00', '2022-01-02 05:59:55.098347+00', '2022-01-02 05:59:55.314504+00', '2022-01-02 05:59:55.314504+00', NULL, NULL),
	('e1b53b6a-52fb-4abe-b970-6a75e120b260', 3, 'model', '0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', 'INCLUDED', 2, 49, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', NULL, NULL, NULL, NULL, '2022-01-02 06:29:58.332206+00', '2022-01-02 05:59:58.633751+00', '2022-01-02 05:59:58.332206+00', '2022-01-02 05:59:58.370887+00', NULL, NULL, NULL),
	('d5fa4257-9393-47af-9e08-b9a8b5332b06', 4, 'model', '0x6c7bf6abc92d1df118c3336752de5ff785e37ae3a05027eb1845ead72325f01f', 'PENDING', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2022-01-02 06:29:58.361838+00', '2022-01-02 05:59:58.633751+00', '2022-01-02 05:59:58.361838+00', '2022-01-02 05:59:58.361838+00', NULL, NULL, NULL),
	('0dc09f6d-69f4-41df-9d5d-84aef3ea861d', 5, 'model', '0xd99bf71c4c43ff70b12da79b15e57a33390b1f8d8b47080433bbf1869a343e6d', 'PENDING', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2022-01-02 06:29:58.391546+00', '2022-01-02 05:59:58.651051+00', '2022-01-02 05:59:58.391546+00', '2022-01-02 05:59:58.391546+00', NULL, NULL, NULL);

INSERT INTO public.webhooks (id, seq, url, event_types, disabled_reason, secret, previous_secret, previous_secret_until, fanned_out_seq, replay_seqs, failure_streak, next_probe_at, paused_until, created_at, lease_epoch, lease_until) OVERRIDING SYSTEM VALUE VALUES
	('a20fdfae-ffa8-458e-96ad-edcc90c79165', 2, 'http://127.0.0.1:37653/all', NULL, NULL, 'whsec_Cmq8uwvuXvsIarK6q5AwgUrNfrXJaCWCW7iCTEByzzo=', 'whsec_u1t6lo/+AuKSvsVtEMv/H2RgqOdypquXRWa9bivRNkQ=', '2022-01-03 05:59:55.050402+00', 53, 'empty', 2, '2022-01-02 05:59:59.093112+00', '2022-01-02 05:59:56.123234+00', '2022-01-02 05:59:55.047257+00', 34, '2022-01-02 06:00:26.148881+00'),
	('b244e746-d755-4492-8d0e-6502c47f480d', 3, 'http://127.0.0.1:37653/gone', '{transfer.reverted}', 'GONE', 'whsec_AowVDn6D6crHVpjAzqdItdZZFn7GuJLNxoGSeeFGJi4=', NULL, NULL, 37, 'empty', 2, '2022-01-02 05:59:58.53669+00', '2022-01-02 05:59:55.53669+00', '2022-01-02 05:59:55.055728+00', NULL, NULL);

SELECT pg_catalog.setval('public.accounts_seq_seq', 12, true);

SELECT pg_catalog.setval('public.addresses_seq_seq', 16, true);

SELECT pg_catalog.setval('public.assets_id_seq', 8, true);

SELECT pg_catalog.setval('public.events_seq_seq', 60, true);

SELECT pg_catalog.setval('public.lease_epochs', 44, true);

SELECT pg_catalog.setval('public.migrations_id_seq', 5, true);

SELECT pg_catalog.setval('public.sync_runs_seq_seq', 8, true);

SELECT pg_catalog.setval('public.watched_transactions_seq_seq', 5, true);

SELECT pg_catalog.setval('public.webhooks_seq_seq', 3, true);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_external_ref UNIQUE (external_ref);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.address_readers
    ADD CONSTRAINT address_readers_pkey PRIMARY KEY (address_id);

ALTER TABLE ONLY public.addresses
    ADD CONSTRAINT addresses_address_chain_id_memo_key UNIQUE (address, chain_id, memo);

ALTER TABLE ONLY public.addresses
    ADD CONSTRAINT addresses_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_chain_id_symbol_key UNIQUE (chain_id, symbol);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_pkey PRIMARY KEY (address_id, asset_id);

ALTER TABLE ONLY public.chain_blocks
    ADD CONSTRAINT chain_blocks_pkey PRIMARY KEY (chain_id, height);

ALTER TABLE ONLY public.chains
    ADD CONSTRAINT chains_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_event_seq_key UNIQUE (webhook_id, event_seq);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.feed_horizon
    ADD CONSTRAINT feed_horizon_pkey PRIMARY KEY (singleton);

ALTER TABLE ONLY public.provider_holds
    ADD CONSTRAINT provider_holds_pkey PRIMARY KEY (chain_id);

ALTER TABLE ONLY public.sync_run_addresses
    ADD CONSTRAINT sync_run_addresses_pkey PRIMARY KEY (run_id, seq);

ALTER TABLE ONLY public.sync_run_cursors
    ADD CONSTRAINT sync_run_cursors_pkey PRIMARY KEY (run_id, digest);

ALTER TABLE ONLY public.sync_runs
    ADD CONSTRAINT sync_runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sync_runs
    ADD CONSTRAINT sync_runs_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (username);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_tx_hash_chain_id_key UNIQUE (tx_hash, chain_id);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_seq_key UNIQUE (seq);

CREATE INDEX address_readers_by_run ON public.address_readers USING btree (run_id);

CREATE INDEX addresses_by_account ON public.addresses USING btree (account_id, seq);

CREATE INDEX addresses_to_sync ON public.addresses USING btree (chain_id, next_sync_at) WHERE ((next_sync_at IS NOT NULL) AND (disabled_from IS NULL));

CREATE INDEX deliveries_by_transfer ON public.deliveries USING btree (transfer_id);

CREATE INDEX deliveries_dead ON public.deliveries USING btree (webhook_id, event_seq) WHERE (status = 'DEAD'::text);

CREATE INDEX deliveries_to_retry ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE ((status = 'PENDING'::text) AND (tries > 0));

CREATE INDEX deliveries_untried ON public.deliveries USING btree (webhook_id, next_attempt_at, event_seq) WHERE ((status = 'PENDING'::text) AND (tries = 0));

CREATE INDEX events_by_time ON public.events USING brin (created_at);

CREATE INDEX sync_run_addresses_by_status ON public.sync_run_addresses USING btree (run_id, status, chain_id, seq);

CREATE INDEX sync_runs_by_status ON public.sync_runs USING btree (status, seq);

CREATE INDEX sync_runs_by_target ON public.sync_runs USING btree (target_id, seq);

CREATE INDEX sync_runs_due ON public.sync_runs USING btree (automatic, next_attempt_at) WHERE (finished_at IS NULL);

CREATE INDEX sync_runs_finished ON public.sync_runs USING btree (finished_at) WHERE (finished_at IS NOT NULL);

CREATE UNIQUE INDEX sync_runs_one_active ON public.sync_runs USING btree (target_type, target_id) WHERE (finished_at IS NULL);

CREATE INDEX transfers_by_account ON public.transfers USING btree (account_id, block_time, id);

CREATE INDEX transfers_by_address ON public.transfers USING btree (address_id, block_time, id);

CREATE INDEX transfers_by_height ON public.transfers USING btree (asset_id, block_height);

CREATE INDEX transfers_by_kind ON public.transfers USING btree (asset_id, status, direction, block_time, id);

CREATE UNIQUE INDEX transfers_live_key ON public.transfers USING btree (tx_hash, address, asset_id, event_index) WHERE (status <> 'REVERTED'::public.transfer_status);

CREATE INDEX transfers_reverted ON public.transfers USING btree (tx_hash) WHERE (status = 'REVERTED'::public.transfer_status);

CREATE INDEX watched_transactions_by_chain ON public.watched_transactions USING btree (chain_id, seq);

CREATE INDEX watched_transactions_by_status ON public.watched_transactions USING btree (status, seq);

CREATE INDEX watched_transactions_due ON public.watched_transactions USING btree (chain_id, next_check_at) WHERE (finished_at IS NULL);

CREATE INDEX watched_transactions_finished ON public.watched_transactions USING btree (finished_at) WHERE (finished_at IS NOT NULL);

ALTER TABLE ONLY public.addresses
    ADD CONSTRAINT addresses_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.addresses
    ADD CONSTRAINT addresses_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_address_id_fkey FOREIGN KEY (address_id) REFERENCES public.addresses(id);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);

ALTER TABLE ONLY public.chain_blocks
    ADD CONSTRAINT chain_blocks_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.provider_holds
    ADD CONSTRAINT provider_holds_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.sync_run_addresses
    ADD CONSTRAINT sync_run_addresses_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.sync_runs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sync_run_cursors
    ADD CONSTRAINT sync_run_cursors_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.sync_runs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);
