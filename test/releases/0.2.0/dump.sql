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

CREATE FUNCTION public.journal_adjustments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF TG_OP = 'INSERT' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM new_rows) effects GROUP BY asset_id;
      ELSIF TG_OP = 'DELETE' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM old_rows) undone) effects GROUP BY asset_id;
      ELSE INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, sum(amount) AS amount, sum(pending) AS pending
    FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM new_rows UNION ALL SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM old_rows) undone) both_sides GROUP BY 1, 2, 3, 4 HAVING sum(amount) <> 0 OR sum(pending) <> 0) effects GROUP BY asset_id;
      END IF;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.journal_postings() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF TG_OP = 'INSERT' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM new_rows WHERE in_balance) effects GROUP BY asset_id;
      ELSIF TG_OP = 'DELETE' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM old_rows WHERE in_balance) undone) effects GROUP BY asset_id;
      ELSE INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, sum(amount) AS amount, sum(pending) AS pending
    FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM new_rows WHERE in_balance UNION ALL SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM old_rows WHERE in_balance) undone) both_sides GROUP BY 1, 2, 3, 4 HAVING sum(amount) <> 0 OR sum(pending) <> 0) effects GROUP BY asset_id;
      END IF;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.journal_transfers() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF TG_OP = 'INSERT' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (
    SELECT asset_id, address, block_height, block_time,
      CASE status WHEN 'CONFIRMED' THEN signed ELSE 0 END AS amount, CASE status WHEN 'SEEN' THEN signed ELSE 0 END AS pending
    FROM new_rows, LATERAL (SELECT CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END AS signed) sign
    WHERE status <> 'REVERTED' AND direction <> 'SELF') effects GROUP BY asset_id;
      ELSIF TG_OP = 'DELETE' THEN INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (
    SELECT asset_id, address, block_height, block_time,
      CASE status WHEN 'CONFIRMED' THEN signed ELSE 0 END AS amount, CASE status WHEN 'SEEN' THEN signed ELSE 0 END AS pending
    FROM old_rows, LATERAL (SELECT CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END AS signed) sign
    WHERE status <> 'REVERTED' AND direction <> 'SELF') undone) effects GROUP BY asset_id;
      ELSE INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (SELECT asset_id, address, block_height, block_time, sum(amount) AS amount, sum(pending) AS pending
    FROM (
    SELECT asset_id, address, block_height, block_time,
      CASE status WHEN 'CONFIRMED' THEN signed ELSE 0 END AS amount, CASE status WHEN 'SEEN' THEN signed ELSE 0 END AS pending
    FROM new_rows, LATERAL (SELECT CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END AS signed) sign
    WHERE status <> 'REVERTED' AND direction <> 'SELF' UNION ALL SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (
    SELECT asset_id, address, block_height, block_time,
      CASE status WHEN 'CONFIRMED' THEN signed ELSE 0 END AS amount, CASE status WHEN 'SEEN' THEN signed ELSE 0 END AS pending
    FROM old_rows, LATERAL (SELECT CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END AS signed) sign
    WHERE status <> 'REVERTED' AND direction <> 'SELF') undone) both_sides GROUP BY 1, 2, 3, 4 HAVING sum(amount) <> 0 OR sum(pending) <> 0) effects GROUP BY asset_id;
      END IF;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.refuse_older_releases() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
      BEGIN
        IF strpos(current_query(), '/* asset-sync format 2 */') > 0 THEN RETURN NULL; END IF;
        RAISE EXCEPTION 'This database was upgraded by a newer asset-sync. Stop this replica, and start the newer release.'
          USING ERRCODE = 'object_not_in_prerequisite_state',
            HINT = 'To change it by hand, see docs/database.md.';
      END $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.accounts (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    external_ref text COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    erased_at timestamp with time zone,
    erasing_after_seq bigint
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
    asset_ids integer[],
    label text,
    from_block bigint NOT NULL,
    disabled_from bigint,
    next_sync_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    predates_upgrade boolean DEFAULT false NOT NULL,
    asset_from_blocks jsonb,
    former_assets jsonb,
    former_accounts jsonb,
    disabled_revision integer,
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

CREATE TABLE public.adjustments (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    reconciliation_id uuid NOT NULL,
    address_id uuid NOT NULL,
    asset_id integer NOT NULL,
    block_height bigint NOT NULL,
    block_time timestamp(3) with time zone NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    amount numeric NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    created_by text NOT NULL
);

ALTER TABLE public.adjustments ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.adjustments_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.api_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    name text NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    scopes text[] NOT NULL,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.api_keys ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_keys_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.asset_catch_ups (
    chain_id text NOT NULL,
    revision integer NOT NULL,
    from_block bigint NOT NULL
);

CREATE TABLE public.assets (
    id integer NOT NULL,
    chain_id text NOT NULL,
    symbol text NOT NULL,
    contract text,
    native boolean NOT NULL,
    decimals smallint NOT NULL,
    enabled boolean NOT NULL,
    from_block bigint DEFAULT 0 NOT NULL,
    disabled_from bigint,
    check_decimals boolean DEFAULT true NOT NULL,
    predates_upgrade boolean DEFAULT false NOT NULL,
    from_block_before_reorg bigint,
    min_amount text,
    large jsonb,
    wrapped boolean DEFAULT false NOT NULL,
    full_name text,
    CONSTRAINT assets_from_block_check CHECK ((from_block >= 0))
);

ALTER TABLE public.assets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.assets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.audit_log (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    ip text,
    action text NOT NULL COLLATE pg_catalog."C",
    target_id text COLLATE pg_catalog."C",
    before jsonb,
    after jsonb,
    request_id text
);

ALTER TABLE public.audit_log ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_log_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.balance_changes (
    id bigint NOT NULL,
    first_height bigint NOT NULL,
    last_time timestamp(3) with time zone NOT NULL,
    asset_id integer NOT NULL,
    addresses text[] NOT NULL COLLATE pg_catalog."C",
    heights bigint[] NOT NULL,
    amounts numeric[] NOT NULL,
    pendings numeric[] NOT NULL
);
ALTER TABLE ONLY public.balance_changes ALTER COLUMN addresses SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.balance_changes ALTER COLUMN heights SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.balance_changes ALTER COLUMN amounts SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.balance_changes ALTER COLUMN pendings SET STORAGE EXTERNAL;

ALTER TABLE public.balance_changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.balance_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.balances (
    asset_id integer NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    amount numeric NOT NULL,
    pending numeric NOT NULL,
    last_height bigint NOT NULL,
    last_time timestamp(3) with time zone NOT NULL,
    opening_height bigint,
    opening_time timestamp(3) with time zone,
    opening_amount numeric,
    unexplained numeric DEFAULT 0 NOT NULL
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
    hash text,
    read_by integer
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
    revision integer DEFAULT 0 NOT NULL,
    upgrade_height bigint,
    CONSTRAINT chains_check CHECK ((confirmed_height <= scanned_height)),
    CONSTRAINT chains_status_check CHECK ((status = ANY (ARRAY['STARTING'::text, 'UP'::text, 'DOWN'::text, 'HALTED'::text])))
);

CREATE TABLE public.decoded_blocks (
    chain_id text NOT NULL,
    asset_ids text NOT NULL,
    height bigint NOT NULL,
    hash text NOT NULL,
    entries text NOT NULL,
    read_by integer DEFAULT 0 NOT NULL,
    parent_hash text,
    time_ms bigint,
    notes text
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

CREATE TABLE public.dismissed_blocks (
    chain_id text NOT NULL,
    blocks int8multirange NOT NULL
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

CREATE TABLE public.follower_leases (
    id text NOT NULL,
    next_poll_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_epoch bigint,
    lease_until timestamp with time zone
);

CREATE TABLE public.hold_leases (
    id text NOT NULL,
    lease_epoch bigint,
    lease_until timestamp with time zone
);

CREATE SEQUENCE public.lease_epochs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.lowest_from_blocks (
    chain_id text NOT NULL,
    from_block bigint NOT NULL
);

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

CREATE TABLE public.pending_announcements (
    id bigint NOT NULL,
    chain_id text NOT NULL,
    address_id uuid,
    asset_id integer,
    from_block bigint NOT NULL,
    after_id uuid NOT NULL,
    to_block bigint NOT NULL
);

ALTER TABLE public.pending_announcements ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pending_announcements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.pending_rewinds (
    id bigint NOT NULL,
    chain_id text NOT NULL,
    from_block bigint NOT NULL,
    to_block bigint NOT NULL,
    after_seq bigint NOT NULL,
    through_seq bigint NOT NULL
);

ALTER TABLE public.pending_rewinds ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pending_rewinds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.postings (
    seq bigint NOT NULL,
    block_height bigint NOT NULL,
    block_time timestamp(3) with time zone NOT NULL,
    account_id uuid NOT NULL,
    address_id uuid NOT NULL,
    asset_id integer NOT NULL,
    in_balance boolean NOT NULL,
    kind text NOT NULL,
    amount numeric NOT NULL,
    tx_hash text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    block_hash text COLLATE pg_catalog."C"
);

ALTER TABLE public.postings ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.postings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.provider_failures (
    chain_id text NOT NULL,
    address_id uuid NOT NULL
);

CREATE TABLE public.provider_holds (
    chain_id text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE public.reconciliation_items (
    reconciliation_id uuid NOT NULL,
    seq bigint NOT NULL,
    address_id uuid NOT NULL,
    block_height bigint NOT NULL,
    block_time timestamp(3) with time zone NOT NULL,
    from_block bigint NOT NULL,
    asset_id integer NOT NULL,
    is_accepted boolean DEFAULT false NOT NULL,
    differs_since bigint,
    earliest bigint,
    reread_from bigint,
    on_chain numeric,
    expected numeric,
    address text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.reconciliation_schedules (
    chain_id text NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    first_height bigint NOT NULL
);

CREATE TABLE public.reconciliations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    chain_id text NOT NULL,
    trigger text NOT NULL,
    status text DEFAULT 'QUEUED'::text NOT NULL,
    progress jsonb,
    block_height bigint,
    block_time timestamp(3) with time zone,
    checked integer DEFAULT 0 NOT NULL,
    healed integer DEFAULT 0 NOT NULL,
    differing integer DEFAULT 0 NOT NULL,
    accepted integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    last_error text,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    finished_at timestamp(3) with time zone,
    next_try_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_epoch bigint,
    lease_until timestamp with time zone
);

ALTER TABLE public.reconciliations ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.reconciliations_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reported_transfers (
    tx_hash text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    asset_id integer NOT NULL,
    event_index bigint NOT NULL,
    statements jsonb,
    refusal jsonb
);

CREATE TABLE public.sessions (
    digest text NOT NULL COLLATE pg_catalog."C",
    username text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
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
    synced_assets integer[] DEFAULT '{}'::integer[] NOT NULL,
    lost_because text,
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
    purpose text DEFAULT 'REQUESTED'::text NOT NULL,
    from_block bigint,
    to_block bigint,
    lost_because text,
    requests integer DEFAULT 1 NOT NULL,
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
    reported_confirmations bigint,
    verified_by smallint,
    read_by integer,
    below_minimum boolean DEFAULT false NOT NULL,
    needs_trace boolean,
    initiator_account_id uuid,
    initiator text,
    revert_reason text,
    hold text,
    held_at timestamp with time zone,
    next_check_at timestamp with time zone,
    min_confirmations integer,
    CONSTRAINT transfers_amount_check CHECK ((amount > (0)::numeric))
);

CREATE TABLE public.unread_blocks (
    id bigint NOT NULL,
    chain_id text NOT NULL,
    address_id uuid,
    asset_id integer,
    reason text NOT NULL,
    awaits_rescan boolean NOT NULL,
    blocks int8multirange NOT NULL,
    last_error text,
    attempts integer DEFAULT 0 NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.unread_blocks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.unread_blocks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    reference text,
    expect jsonb,
    given_from text,
    given_nonce bigint,
    request jsonb,
    execution jsonb,
    paid boolean,
    fee jsonb,
    dispute text,
    look_until timestamp with time zone,
    given_inputs jsonb,
    since_height bigint,
    given_deadline bigint,
    CONSTRAINT watched_transactions_check CHECK (((finished_at IS NULL) = (status = ANY (ARRAY['PENDING'::text, 'INCLUDED'::text])))),
    CONSTRAINT watched_transactions_dispute_check CHECK ((dispute = ANY (ARRAY['OPEN'::text, 'SETTLED'::text]))),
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

CREATE TABLE public.webhook_chores (
    id bigint NOT NULL,
    webhook_id uuid NOT NULL,
    task text NOT NULL,
    after_seq bigint NOT NULL,
    through_seq bigint,
    event_types text[],
    CONSTRAINT webhook_chores_task_check CHECK ((task = ANY (ARRAY['QUEUE'::text, 'DELETE'::text])))
);

ALTER TABLE public.webhook_chores ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhook_chores_id_seq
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

INSERT INTO public.accounts (id, seq, external_ref, created_at, erased_at, erasing_after_seq) OVERRIDING SYSTEM VALUE VALUES
	('f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', 1, NULL, '2022-01-03 05:56:25.526562+00', NULL, NULL),
	('5f8c3e71-a4ee-4a6a-abb1-25e211ebd2f8', 2, 'no addresses yet', '2022-01-03 05:56:34.733799+00', NULL, NULL),
	('c5da8fee-be7f-4940-a598-e67e6fe12d5e', 3, NULL, '2022-01-03 05:56:34.793873+00', NULL, NULL),
	('a388156a-6567-49bf-8584-ff9327ef3360', 4, NULL, '2022-01-03 05:56:34.888711+00', NULL, NULL),
	('4f0d2eb1-7a05-4d5f-8913-33171381d482', 5, NULL, '2022-01-03 05:56:39.010102+00', NULL, NULL),
	('5cc8961b-a4e4-49c1-948a-7b4e2f4675b7', 6, 'true owner', '2022-01-03 05:56:39.417028+00', NULL, NULL),
	('df4de8e1-84b2-4f01-92f1-55d439e36206', 7, NULL, '2022-01-03 05:56:39.518561+00', '2022-01-03 05:56:39.602072+00', NULL),
	('c0063984-6001-4615-bf74-cfa152f85d45', 8, NULL, '2022-01-03 05:56:39.651636+00', NULL, NULL),
	('0336b00c-c152-4eb4-b75d-ab9709e4c940', 9, NULL, '2022-01-03 05:56:39.670972+00', NULL, NULL),
	('808c54eb-7e18-49c9-a4da-741f29c59eca', 10, NULL, '2022-01-03 05:56:40.569749+00', NULL, NULL),
	('1a522cc5-8d08-4474-a7e1-964bd40766ac', 11, NULL, '2022-01-03 05:56:41.931278+00', NULL, NULL),
	('7c17f153-c246-4cf3-8818-11d0a6b1f52d', 12, NULL, '2022-01-03 05:56:42.245119+00', NULL, NULL),
	('4fabca7a-ed25-4405-ac9f-bff8b33836e2', 13, NULL, '2022-01-03 05:56:42.390632+00', NULL, NULL),
	('12ad9616-65c5-4d56-97a7-b5142f1745ac', 14, NULL, '2022-01-03 05:56:42.695618+00', NULL, NULL),
	('dfb8e21b-05c6-4738-afeb-0a23881b4041', 15, NULL, '2022-01-03 05:56:42.85743+00', NULL, NULL),
	('ead4b697-2b2f-4a93-a07a-9338a13f6a33', 16, NULL, '2022-01-03 05:56:42.987694+00', NULL, NULL),
	('25562f19-31fd-4211-8c2e-416522adb0b2', 17, NULL, '2022-01-03 05:56:43.286569+00', NULL, NULL),
	('3ec8db14-ea86-4375-bc3d-7601ddf97ce5', 18, NULL, '2022-01-03 05:56:45.261336+00', NULL, NULL),
	('017e1e82-f640-7000-9dbf-8708353c6303', 19, 'late', '2022-01-03 05:56:46.271741+00', NULL, NULL),
	('7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', 20, NULL, '2022-01-03 05:56:48.20448+00', NULL, NULL);

INSERT INTO public.address_readers (address_id, run_id, lease_epoch) VALUES
	('017e1e82-e986-7002-94df-1c5a413e00ed', '3d86fb1e-766f-4945-a999-4ab7b925a1b8', 96),
	('017e1e82-e986-7003-a6eb-1f1fd6bdc2e7', '3d86fb1e-766f-4945-a999-4ab7b925a1b8', 96);

INSERT INTO public.addresses (id, seq, account_id, chain_id, address, memo, asset_ids, label, from_block, disabled_from, next_sync_at, created_at, predates_upgrade, asset_from_blocks, former_assets, former_accounts, disabled_revision) OVERRIDING SYSTEM VALUE VALUES
	('017e1e82-a541-7000-af7a-63c857e6e901', 1, 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', 'pushed', 'pruned', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:25.5355+00', '2022-01-03 05:56:25.5355+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', 'model', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '', NULL, 'Deposits of Zoë', 39, NULL, NULL, '2022-01-03 05:56:34.831636+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-c9f4-7000-aac6-5447408e2134', 3, 'a388156a-6567-49bf-8584-ff9327ef3360', 'model', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '', '{2}', NULL, 6, 47, NULL, '2022-01-03 05:56:34.906181+00', false, NULL, NULL, NULL, 4),
	('017e1e82-d9f3-7000-a82c-923940a4dca8', 4, '5cc8961b-a4e4-49c1-948a-7b4e2f4675b7', 'model', '0xd4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4', '', '{2,14}', NULL, 52, NULL, NULL, '2022-01-03 05:56:39.024633+00', false, '{"2": 52, "14": 52}', '[{"assetId": 7, "toBlock": 53, "fromBlock": 0}]', '[{"toBlock": 53, "accountId": "4f0d2eb1-7a05-4d5f-8913-33171381d482"}]', NULL),
	('017e1e82-dbe6-7000-ac2b-1013f8ec2ba7', 5, 'df4de8e1-84b2-4f01-92f1-55d439e36206', 'pushed', 'erased', '', NULL, NULL, 0, 0, '2022-01-03 05:56:39.524673+00', '2022-01-03 05:56:39.524673+00', false, NULL, NULL, NULL, 2),
	('017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c', 6, 'c0063984-6001-4615-bf74-cfa152f85d45', 'stellar', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', '', NULL, NULL, 1001, NULL, NULL, '2022-01-03 05:56:39.658277+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-dc8e-7000-83f3-868db896d810', 7, '0336b00c-c152-4eb4-b75d-ab9709e4c940', 'stellar', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', 'customer 7', NULL, NULL, 1001, NULL, NULL, '2022-01-03 05:56:39.688162+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e00f-7000-9534-3e53d80bb158', 8, '808c54eb-7e18-49c9-a4da-741f29c59eca', 'bitcoin', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', '', NULL, NULL, 3, NULL, NULL, '2022-01-03 05:56:40.586982+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e556-7000-9bd8-5f12a9736d8b', 9, '1a522cc5-8d08-4474-a7e1-964bd40766ac', 'tron', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '', NULL, NULL, 2, NULL, NULL, '2022-01-03 05:56:41.940498+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e690-7000-a329-4ae80c075b17', 10, '7c17f153-c246-4cf3-8818-11d0a6b1f52d', 'solana', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', '', NULL, NULL, 2, NULL, NULL, '2022-01-03 05:56:42.255254+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e721-7000-a8b5-8338c40ce6d9', 11, '4fabca7a-ed25-4405-ac9f-bff8b33836e2', 'pushed', 'wallet', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:42.40041+00', '2022-01-03 05:56:42.40041+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e85b-7000-8f15-88690d002588', 12, '12ad9616-65c5-4d56-97a7-b5142f1745ac', 'partner', 'outage-1', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:42.707761+00', '2022-01-03 05:56:42.707761+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e85c-7000-9f1a-4e2aa41311b3', 13, '12ad9616-65c5-4d56-97a7-b5142f1745ac', 'partner', 'outage-2', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:42.707761+00', '2022-01-03 05:56:42.707761+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e85c-7001-b112-998d92b7df30', 14, '12ad9616-65c5-4d56-97a7-b5142f1745ac', 'partner', 'outage-3', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:42.707761+00', '2022-01-03 05:56:42.707761+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e8f8-7000-afb9-ce622708aaf0', 15, 'dfb8e21b-05c6-4738-afeb-0a23881b4041', 'partner', 'failed-once', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:42.868766+00', '2022-01-03 05:56:42.868766+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e986-7000-821a-07cd46f6d6df', 16, 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', 'partner', 'synced', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:43.008819+00', '2022-01-03 05:56:43.008819+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e986-7001-9585-31b76b9658bc', 17, 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', 'partner', 'failing', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:43.008819+00', '2022-01-03 05:56:43.008819+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e986-7002-94df-1c5a413e00ed', 18, 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', 'partner', 'half-read', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:43.008819+00', '2022-01-03 05:56:43.008819+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-e986-7003-a6eb-1f1fd6bdc2e7', 19, 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', 'partner', 'unread', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:43.008819+00', '2022-01-03 05:56:43.008819+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-ea9e-7000-8d49-4578a38e94c9', 20, '25562f19-31fd-4211-8c2e-416522adb0b2', 'throttling', 'throttled', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:47.01966+00', '2022-01-03 05:56:43.29338+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-f258-7000-b05e-aab1db87f1ea', 21, '3ec8db14-ea86-4375-bc3d-7601ddf97ce5', 'partner', 'alone', '', NULL, NULL, 0, NULL, '2022-01-03 05:56:45.270417+00', '2022-01-03 05:56:45.270417+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-f640-7001-a779-31f545ce9759', 22, '017e1e82-f640-7000-9dbf-8708353c6303', 'model', '0xb2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2', '', NULL, NULL, 1, NULL, NULL, '2022-01-03 05:56:46.271741+00', false, NULL, NULL, NULL, NULL),
	('017e1e82-fddf-7000-abc6-ea93f76a00ac', 23, '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', 'pushed', 'lowered', '', NULL, NULL, 100, NULL, '2022-01-03 05:56:48.221163+00', '2022-01-03 05:56:48.221163+00', false, NULL, NULL, NULL, NULL);

INSERT INTO public.adjustments (id, seq, reconciliation_id, address_id, asset_id, block_height, block_time, created_at, amount, address, reason, created_by) OVERRIDING SYSTEM VALUE VALUES
	('829f41ec-3d87-4347-a73f-4a8d5df909c2', 1, 'bc292694-9863-45b7-8397-88afc566b9ea', '017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c', 5, 1002, '2022-01-03 05:56:39.909+00', '2022-01-03 05:56:40.232+00', 500, 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', 'From before we watched it', 'admin');

INSERT INTO public.api_keys (id, seq, name, digest, scopes, expires_at, last_used_at, created_by, created_at) OVERRIDING SYSTEM VALUE VALUES
	('70cd2af3-b91c-451f-ae1d-592b39b80bd9', 2, 'ledger', '23121aa0b4b35f683dd35baf2e8c0c9ec3378a7385bad03a4b894ef358370d74', '{transfers:read}', '2999-01-01 00:00:00+00', '2022-01-03 05:56:34.645164+00', 'admin', '2022-01-03 05:56:34.628098+00');

INSERT INTO public.asset_catch_ups (chain_id, revision, from_block) VALUES
	('model', 4, 30),
	('model', 5, 20);

INSERT INTO public.assets (id, chain_id, symbol, contract, native, decimals, enabled, from_block, disabled_from, check_decimals, predates_upgrade, from_block_before_reorg, min_amount, large, wrapped, full_name) OVERRIDING SYSTEM VALUE VALUES
	(1, 'bitcoin', 'BTC', NULL, true, 8, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(3, 'pushed', 'USDC', NULL, false, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(4, 'pushed', 'ETH', NULL, false, 18, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(5, 'stellar', 'XLM', 'CDMLFMKMMD7MWZP3FKUBZPVHTUEDLSX4BYGYKH4GCESXYHS3IHQ4EIG4', true, 7, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(6, 'stellar', 'USDC', 'CCGYI5IPMB7SA4PFJJ2DZOIAOU4L23CXQT2OWQPUO23RRT4XLSK2ONAX', false, 7, true, 0, NULL, true, false, NULL, NULL, NULL, false, 'USDC:GADQOBYHA4DQOBYHA4DQOBYHA4DQOBYHA4DQOBYHA4DQOBYHA4DQOZPI'),
	(2, 'model', 'T', '0x7070707070707070707070707070707070707070', false, 6, true, 0, NULL, true, false, NULL, '0.000003', '{"from": "1000", "confirmations": 8}', true, NULL),
	(7, 'model', 'ETH', NULL, true, 18, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(8, 'partner', 'USDC', NULL, false, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(9, 'solana', 'SOL', NULL, true, 9, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(10, 'solana', 'USDC', 'Hnkt6prXiNrfuX178HjpYAF3zSqwQe9sem6pUnX7rweC', false, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(11, 'throttling', 'USDC', NULL, false, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(14, 'model', 'LATER', '0x7171717171717171717171717171717171717171', false, 6, true, 20, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(12, 'tron', 'TRX', NULL, true, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL),
	(13, 'tron', 'USDT', 'TUSG2w5j9ooyeghB7TPYn3CLjftnaXgMro', false, 6, true, 0, NULL, true, false, NULL, NULL, NULL, false, NULL);

INSERT INTO public.audit_log (id, seq, at, actor, ip, action, target_id, before, after, request_id) OVERRIDING SYSTEM VALUE VALUES
	('c52a59c9-4a07-44dd-8f07-4b593269fbd8', 1, '2022-01-03 05:56:24.455+00', 'start of the service', NULL, 'schema.migrate_up', NULL, NULL, '{"migrations": ["Ledger1798761600001", "Users1798761600002", "SyncRuns1798761600003", "WatchedTransactions1798761600004", "Webhooks1798761600005", "StopOlderReleases1798761600006", "ChainFamilies1798761600007", "UnreadBlocks1798761600008", "Reports1798761600009", "DecodedBlocks1798761600010", "AssetReorgs1798761600011", "Verification1798761600012", "Withdrawals1798761600013", "AddressesByChain1798761600014", "ListIndexes1798761600015", "DecodedHeaders1798761600016", "Balances1798761600017", "Reconciliations1798761600018", "Access1798761600019", "WebhookChores1798761600020", "Corrections1798761600021", "BoundedLocks1798761600022", "MinConfirmations1798761600030", "WatchedInputs1798761600031", "WatchDeadline1798761600032", "Search1798761600033"]}', NULL),
	('52c77768-ae0c-4731-9062-a34663fde4fa', 2, '2022-01-03 05:56:24.732+00', 'start of the service', NULL, 'user.create', 'admin', NULL, '{"role": "ADMIN", "username": "admin", "createdAt": "2022-01-03T05:56:24.721Z"}', NULL),
	('0d1e27b3-03b9-4587-a600-ab7cdb566745', 3, '2022-01-03 05:56:25.086+00', 'admin', '127.0.0.1', 'user.create', 'leaver', NULL, '{"role": "READ", "username": "leaver", "createdAt": "2022-01-03T05:56:25.079Z"}', '85f1bf6b-5846-4598-9c95-e312552fb9f6'),
	('3fa74af8-fbb2-400a-9701-3ba6e11b800e', 4, '2022-01-03 05:56:25.11+00', 'admin', '127.0.0.1', 'user.update', 'leaver', '{"role": "READ"}', '{"role": "OPERATOR", "passwordChanged": false}', '8cfc5bd8-6167-41e8-a1b1-e3e877184384'),
	('0e09b44e-9e70-4884-891a-5a085f8764fe', 5, '2022-01-03 05:56:25.124+00', 'admin', '127.0.0.1', 'user.remove', 'leaver', '{"role": "OPERATOR", "username": "leaver", "createdAt": "2022-01-03T05:56:25.079Z"}', NULL, '667a0e63-a5fe-4c5c-ab95-a11ab267998a'),
	('e6551803-9eb1-4e2b-b025-a4178a159004', 6, '2022-01-03 05:56:25.137+00', 'admin', '127.0.0.1', 'api_key.create', 'ff352309-f929-4e22-ab39-9aed6ce3bad8', NULL, '{"id": "ff352309-f929-4e22-ab39-9aed6ce3bad8", "name": "removed", "actor": "key:removed:ff352309", "scopes": ["metrics"], "createdAt": "2022-01-03T05:56:25.130Z", "createdBy": "admin", "expiresAt": null, "lastUsedAt": null}', '7d5e2b99-3a0b-4028-98c0-786bae8beb00'),
	('8bdd9d7b-0e39-4408-b21c-ada1cf8abe34', 7, '2022-01-03 05:56:25.16+00', 'admin', '127.0.0.1', 'api_key.remove', 'ff352309-f929-4e22-ab39-9aed6ce3bad8', '{"id": "ff352309-f929-4e22-ab39-9aed6ce3bad8", "name": "removed", "actor": "key:removed:ff352309", "scopes": ["metrics"], "createdAt": "2022-01-03T05:56:25.130Z", "createdBy": "admin", "expiresAt": null, "lastUsedAt": null}', NULL, '6a31bbd2-8d03-45eb-8dd8-050d51d4a10e'),
	('83be3970-d1c8-4ee1-9276-dbc04f4b57c3', 8, '2022-01-03 05:56:25.169+00', 'admin', '127.0.0.1', 'chain.disable', 'pushed', '{"enabled": true}', '{"enabled": false}', 'ea471cd9-5b2b-4653-b259-80e046dcbdc3'),
	('c1699880-8900-4315-b917-e876a38c0559', 9, '2022-01-03 05:56:25.177+00', 'admin', '127.0.0.1', 'chain.enable', 'pushed', '{"enabled": false}', '{"enabled": true}', 'f8480a6a-fa8d-45eb-aaef-cc6149881ac1'),
	('e316edf8-59e2-4ab5-9183-a84df198390f', 10, '2022-01-03 05:56:25.303+00', 'admin', '127.0.0.1', 'chain.resume', 'stellar', '{"status": "HALTED", "confirmedHeight": 30000}', '{"fromBlock": 1000, "confirmedHeight": 999}', '454d10a1-4d8c-4f58-859f-f3b66ec60b72'),
	('f1ed57ff-c924-4c4f-93a9-bd2b39ff5dc6', 11, '2022-01-03 05:56:25.454+00', 'admin', '127.0.0.1', 'watch.start', 'ef1e3de2-2bcd-4045-8b76-a31b6f4d66a6', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "abababababababababababababababababababababababababababababababab", "chainId": "stellar", "reference": null}', 'b4892d99-69e1-44ba-9939-bdb7db0f9371'),
	('79021e26-ef38-46ed-b70c-e99ee0a6adff', 12, '2022-01-03 05:56:25.47+00', 'admin', '127.0.0.1', 'watch.remove', 'ef1e3de2-2bcd-4045-8b76-a31b6f4d66a6', '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "abababababababababababababababababababababababababababababababab", "chainId": "stellar", "reference": null}', NULL, '69b89088-d7ad-4e7f-bf09-69588ccc271c'),
	('8e8b7abf-abd5-4ac5-9ccb-2595c134d061', 13, '2022-01-03 05:56:25.484+00', 'admin', '127.0.0.1', 'webhook.create', 'be99c11f-4bde-469d-9858-95745b6123a8', NULL, '{"id": "be99c11f-4bde-469d-9858-95745b6123a8", "url": "http://127.0.0.1:36435/…", "enabled": true, "createdAt": "2022-01-03T05:56:25.477Z", "eventTypes": null, "disabledReason": null}', '14ba04a4-d90a-4b99-a8d1-54e72f977783'),
	('dddf60d5-a42b-4b83-807f-4d79f83ace4f', 14, '2022-01-03 05:56:25.498+00', 'admin', '127.0.0.1', 'webhook.update', 'be99c11f-4bde-469d-9858-95745b6123a8', '{"enabled": true, "disabledReason": null}', '{"enabled": false, "disabledReason": "MANUAL"}', 'ed39b37a-3814-448d-a5a2-894e5343e21b'),
	('d3391bf7-020d-4ab6-a6bf-66a6320585a5', 15, '2022-01-03 05:56:25.511+00', 'admin', '127.0.0.1', 'webhook.update', 'be99c11f-4bde-469d-9858-95745b6123a8', '{"enabled": false, "disabledReason": "MANUAL"}', '{"enabled": true, "disabledReason": null}', 'b267efc3-0363-4b96-9e8c-01be8339a144'),
	('37dc013d-fabb-4cf9-a714-b3f96f61d025', 16, '2022-01-03 05:56:25.521+00', 'admin', '127.0.0.1', 'webhook.update', 'be99c11f-4bde-469d-9858-95745b6123a8', '{"url": "http://127.0.0.1:36435/…"}', '{"url": "http://127.0.0.1:36435/…"}', '5331cb61-d19d-4172-8d0d-9aaf2c61d61b'),
	('17d440ca-60a2-486e-8295-53d2fd260ec8', 17, '2022-01-03 05:56:25.53+00', 'admin', '127.0.0.1', 'account.create', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', NULL, '{"externalRef": null}', '51dfc9f2-05e3-4ba6-b24c-32802352eb00'),
	('f1c700cc-d5aa-4516-a230-e1ff2a7b2ca8', 18, '2022-01-03 05:56:25.542+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-a541-7000-af7a-63c857e6e901', NULL, '{"id": "017e1e82-a541-7000-af7a-63c857e6e901", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "pruned", "chainId": "pushed", "accountId": "f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a", "createdAt": "2022-01-03T05:56:25.535Z", "fromBlock": 0, "assetFromBlocks": {}, "accountFromBlock": null}', '56c48411-6bd6-4d3d-98fc-46ea179367f1'),
	('542893d4-c115-42c3-9cc7-613b392245a6', 19, '2022-01-03 05:56:26.009+00', 'admin', '127.0.0.1', 'delivery.retry', '770f55d6-4889-4302-af69-513e7963780f', '{"status": "PENDING", "eventId": "2be66f22-eb36-8e41-8418-5ab5cf9687c5", "eventType": "transfer.confirmed", "webhookId": "be99c11f-4bde-469d-9858-95745b6123a8", "transferId": "4684ef10-151c-837f-8e87-2b42e3935433"}', '{"status": "PENDING", "eventId": "2be66f22-eb36-8e41-8418-5ab5cf9687c5", "eventType": "transfer.confirmed", "webhookId": "be99c11f-4bde-469d-9858-95745b6123a8", "transferId": "4684ef10-151c-837f-8e87-2b42e3935433"}', 'c4904f7e-9623-46c0-87fd-9252aad3f2c2'),
	('39c8c432-c6c2-4561-a67a-c46e0f9da910', 20, '2022-01-03 05:56:26.045+00', 'admin', '127.0.0.1', 'delivery.dismiss', '770f55d6-4889-4302-af69-513e7963780f', '{"status": "DEAD", "eventId": "2be66f22-eb36-8e41-8418-5ab5cf9687c5", "eventType": "transfer.confirmed", "webhookId": "be99c11f-4bde-469d-9858-95745b6123a8", "transferId": "4684ef10-151c-837f-8e87-2b42e3935433"}', NULL, '560eb5f2-c19e-4f5d-a58b-376001e8b3d7'),
	('505240c9-0637-461e-b3c4-20885eadfb69', 21, '2022-01-03 05:56:26.149+00', 'admin', '127.0.0.1', 'webhook.replay', 'be99c11f-4bde-469d-9858-95745b6123a8', NULL, '{"since": "2000-01-01T00:00:00.000Z"}', '20006cd1-c3fd-4d08-bac5-22262b5c68dc'),
	('26b2c2a0-3417-42f6-9e98-01dc210bc06a', 22, '2022-01-03 05:56:26.182+00', 'admin', '127.0.0.1', 'webhook.remove', 'be99c11f-4bde-469d-9858-95745b6123a8', '{"id": "be99c11f-4bde-469d-9858-95745b6123a8", "url": "http://127.0.0.1:36435/…", "enabled": true, "createdAt": "2022-01-03T05:56:25.477Z", "eventTypes": null, "disabledReason": null}', NULL, 'ef1c3036-9da5-45be-82ad-cfcf88a88c3b'),
	('17b067cb-e40c-4002-8dff-f5e9036ac550', 23, '2022-01-03 05:56:34.568+00', 'admin', '127.0.0.1', 'user.create', 'reader', NULL, '{"role": "READ", "username": "reader", "createdAt": "2022-01-03T05:56:34.549Z"}', '8cd10b8c-7593-485e-b3d5-dba7bc3376bf'),
	('2d02650b-754c-4180-90a8-7367554c524e', 24, '2022-01-03 05:56:34.612+00', 'admin', '127.0.0.1', 'user.create', 'operator', NULL, '{"role": "OPERATOR", "username": "operator", "createdAt": "2022-01-03T05:56:34.599Z"}', 'ce099d59-86b9-423b-b791-d6e2364d26e6'),
	('137c75af-799e-436f-96a6-12c5b492d21a', 37, '2022-01-03 05:56:37.521+00', 'admin', '127.0.0.1', 'address.update', '017e1e82-c9f4-7000-aac6-5447408e2134', '{"fromBlock": 39}', '{"fromBlock": 6}', '82b214cf-c42d-48d6-80b6-ec3b34d9fccd'),
	('f6ae3ae0-f868-41b3-9d38-64d70b82e41a', 25, '2022-01-03 05:56:34.634+00', 'admin', '127.0.0.1', 'api_key.create', '70cd2af3-b91c-451f-ae1d-592b39b80bd9', NULL, '{"id": "70cd2af3-b91c-451f-ae1d-592b39b80bd9", "name": "ledger", "actor": "key:ledger:70cd2af3", "scopes": ["transfers:read"], "createdAt": "2022-01-03T05:56:34.628Z", "createdBy": "admin", "expiresAt": "2999-01-01T00:00:00.000Z", "lastUsedAt": null}', '1a6f7ab9-0b04-4416-a3d4-4c51af4fe196'),
	('b01c1260-9192-4208-8ec9-f2ae225bbbff', 26, '2022-01-03 05:56:34.719+00', 'reader', '127.0.0.1', 'user.sign_in', 'reader', NULL, NULL, 'f38c2ba3-e243-4d9f-bc97-0b5c7947e483'),
	('97f8523d-6229-40e9-9e2a-cd5188498b0d', 27, '2022-01-03 05:56:34.736+00', 'admin', '127.0.0.1', 'account.create', '5f8c3e71-a4ee-4a6a-abb1-25e211ebd2f8', NULL, '{"externalRef": "no addresses yet"}', '75d49e66-6c64-47f2-9377-6dd86ac298ee'),
	('a6cebc81-fc31-49bb-8a38-99061d2345aa', 28, '2022-01-03 05:56:34.751+00', 'admin', '127.0.0.1', 'webhook.create', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', NULL, '{"id": "bb78da39-cc7d-41fe-8e3b-b6305413e171", "url": "http://127.0.0.1:36435/…", "enabled": true, "createdAt": "2022-01-03T05:56:34.744Z", "eventTypes": null, "disabledReason": null}', '26b24bc2-817b-459b-af48-86a7e438479a'),
	('8053527f-8455-4715-97f3-10694aea4139', 29, '2022-01-03 05:56:34.762+00', 'admin', '127.0.0.1', 'webhook.rotate_secret', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', NULL, NULL, '9d5c40cf-619e-4f0c-9aaf-99a2f720c51f'),
	('cc6e967f-1924-4343-af7c-300628ec02cb', 30, '2022-01-03 05:56:34.779+00', 'admin', '127.0.0.1', 'webhook.create', '94745f8f-766c-4c84-b84d-48dd48d9aaff', NULL, '{"id": "94745f8f-766c-4c84-b84d-48dd48d9aaff", "url": "http://127.0.0.1:36435/…", "enabled": true, "createdAt": "2022-01-03T05:56:34.769Z", "eventTypes": ["transfer.reverted"], "disabledReason": null}', 'd76ab132-4daa-4712-9368-e13d6b8e2aac'),
	('96420ef1-cae5-4c40-baa7-e14f2bddc762', 31, '2022-01-03 05:56:34.796+00', 'admin', '127.0.0.1', 'account.create', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', NULL, '{"externalRef": null}', '56010932-cd3e-40e3-a27d-cf312d89c331'),
	('36b95ed9-76b7-422f-8e5a-e6e5585356a3', 32, '2022-01-03 05:56:34.86+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-c99d-7000-9ff6-71b7b2871033', NULL, '{"id": "017e1e82-c99d-7000-9ff6-71b7b2871033", "memo": null, "asset": null, "label": "Deposits of Zoë", "assets": null, "status": "ACTIVE", "address": "0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", "chainId": "model", "accountId": "c5da8fee-be7f-4940-a598-e67e6fe12d5e", "createdAt": "2022-01-03T05:56:34.831Z", "fromBlock": 39, "assetFromBlocks": {}, "accountFromBlock": null}', '8da4da7b-639d-4980-af63-59d89e88e808'),
	('c28979ca-2632-40ca-be97-752184a5d582', 33, '2022-01-03 05:56:34.898+00', 'admin', '127.0.0.1', 'account.create', 'a388156a-6567-49bf-8584-ff9327ef3360', NULL, '{"externalRef": null}', '443567b2-2e7c-4318-a718-1d5f0d180274'),
	('94e02153-5286-428e-9328-bc4aca1c1950', 34, '2022-01-03 05:56:34.95+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-c9f4-7000-aac6-5447408e2134', NULL, '{"id": "017e1e82-c9f4-7000-aac6-5447408e2134", "memo": null, "asset": "T", "label": null, "assets": ["T"], "status": "ACTIVE", "address": "0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3", "chainId": "model", "accountId": "a388156a-6567-49bf-8584-ff9327ef3360", "createdAt": "2022-01-03T05:56:34.906Z", "fromBlock": 39, "assetFromBlocks": {}, "accountFromBlock": null}', '149eb44e-2b72-4efb-b03a-015179daf192'),
	('d9e5b7c1-472b-4901-b08d-b7c82c7fc4dd', 35, '2022-01-03 05:56:34.995+00', 'admin', '127.0.0.1', 'watch.start', '2bc58d67-c3b8-4ea2-b3c6-3995167f0f65', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33", "chainId": "model", "reference": null}', '228e238d-7ae0-4e39-bb01-e400c7ad2933'),
	('e3f1908c-d572-4878-b6f8-4195e89a04f4', 36, '2022-01-03 05:56:37.403+00', 'admin', '127.0.0.1', 'sync_run.start', '9449c022-70dd-45cd-ba4b-286a99698b7f', NULL, '{"targetId": "017e1e82-c9f4-7000-aac6-5447408e2134", "fromBlock": 1, "targetType": "ADDRESS"}', '4f103c9c-9309-4626-b0b3-c0e6fcb4d8a8'),
	('836c7e38-3513-4a8e-aee5-e617f7fc86f9', 40, '2022-01-03 05:56:37.877+00', 'admin', '127.0.0.1', 'reconciliation.start', 'd8bb62e4-5329-4918-b8b9-614509dc5afa', NULL, '{"chainId": "model"}', '8a2f2213-e9c0-4802-b2b4-29e6355e73a3'),
	('36600b23-cd38-4434-8d2d-eb36ac94e6f0', 48, '2022-01-03 05:56:39.514+00', 'admin', '127.0.0.1', 'address.update', '017e1e82-d9f3-7000-a82c-923940a4dca8', '{"accountId": "4f0d2eb1-7a05-4d5f-8913-33171381d482", "accountFromBlock": null}', '{"accountId": "5cc8961b-a4e4-49c1-948a-7b4e2f4675b7", "accountFromBlock": 54}', 'f702ef28-a249-42fb-ab6e-7b72b7cca631'),
	('42b8af44-8f4b-4e0a-9f10-39d613787561', 49, '2022-01-03 05:56:39.52+00', 'admin', '127.0.0.1', 'account.create', 'df4de8e1-84b2-4f01-92f1-55d439e36206', NULL, '{}', '54e4a5fc-bf71-4ef9-8bae-0a9eb3ae9ea3'),
	('d341d141-2d63-4dea-9b2b-80edd3652aa4', 51, '2022-01-03 05:56:39.613+00', 'admin', '127.0.0.1', 'account.erase', 'df4de8e1-84b2-4f01-92f1-55d439e36206', '{"erased": false}', '{"erased": true}', 'ee0959bc-6e1d-43c7-a846-91e6a2d0696e'),
	('72bb6409-1b83-403b-9a1b-65bf6df4bea3', 50, '2022-01-03 05:56:39.531+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-dbe6-7000-ac2b-1013f8ec2ba7', NULL, '{"id": "017e1e82-dbe6-7000-ac2b-1013f8ec2ba7", "memo": null, "asset": null, "assets": null, "status": "ACTIVE", "address": "erased", "chainId": "pushed", "accountId": "df4de8e1-84b2-4f01-92f1-55d439e36206", "createdAt": "2022-01-03T05:56:39.524Z", "fromBlock": 0, "assetFromBlocks": {}, "accountFromBlock": null}', '1a8f6d5b-2135-47d6-88d9-b52ff53d5f5b'),
	('4a94eefb-b044-4871-ad87-96e396039d90', 52, '2022-01-03 05:56:39.653+00', 'admin', '127.0.0.1', 'account.create', 'c0063984-6001-4615-bf74-cfa152f85d45', NULL, '{"externalRef": null}', 'fa71cb55-a817-4654-b793-901dade5f399'),
	('da3ceea3-7576-447d-b35a-ed613b9af6b7', 55, '2022-01-03 05:56:39.701+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-dc8e-7000-83f3-868db896d810', NULL, '{"id": "017e1e82-dc8e-7000-83f3-868db896d810", "memo": "customer 7", "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H", "chainId": "stellar", "accountId": "0336b00c-c152-4eb4-b75d-ab9709e4c940", "createdAt": "2022-01-03T05:56:39.688Z", "fromBlock": 1001, "assetFromBlocks": {}, "accountFromBlock": null}', '315647fe-9743-4814-aa88-cbf2f052cc8e'),
	('94af31ea-5172-4b3f-80f7-1549a6826018', 56, '2022-01-03 05:56:39.865+00', 'admin', '127.0.0.1', 'reconciliation.start', 'bc292694-9863-45b7-8397-88afc566b9ea', NULL, '{"chainId": "stellar"}', 'c0357bbe-c6a6-4599-a5f5-6e950f5725b6'),
	('8f9f4c61-bd68-406d-bd6f-4d851e179c4d', 57, '2022-01-03 05:56:40.256+00', 'admin', '127.0.0.1', 'reconciliation.accept', 'bc292694-9863-45b7-8397-88afc566b9ea', '{"accepted": 0}', '{"reason": "From before we watched it", "accepted": 1}', 'bc4e9c67-7831-48b2-aec8-8ca51c78dfbf'),
	('6a6eccb0-7e06-4038-8788-b49a7d3853b4', 63, '2022-01-03 05:56:40.821+00', 'admin', '127.0.0.1', 'reconciliation.start', 'edfa9ab5-3a93-4f3a-a3b8-7a7953d9d5d2', NULL, '{"chainId": "bitcoin"}', 'cc594512-7ae8-4881-8812-4d9587178735'),
	('bd0b7f3b-f81d-4c07-8ff6-a765508b926b', 67, '2022-01-03 05:56:42.246+00', 'admin', '127.0.0.1', 'account.create', '7c17f153-c246-4cf3-8818-11d0a6b1f52d', NULL, '{"externalRef": null}', 'a6e6424b-d9d8-4be6-a51c-2f6068e23955'),
	('334bbd43-f1ce-4a7a-a872-11ab42c9aa1a', 77, '2022-01-03 05:56:42.875+00', 'admin', '127.0.0.1', 'address.register_many', NULL, NULL, '{"runIds": [], "created": 1, "chainIds": ["partner"], "existing": 0, "fromBlocks": {"partner": 0}}', 'a1046be8-e511-4fa2-9305-e3650faaa653'),
	('479ce866-da11-426d-aa0a-c53b1573be5a', 38, '2022-01-03 05:56:37.631+00', 'admin', '127.0.0.1', 'address.update', '017e1e82-c9f4-7000-aac6-5447408e2134', '{"status": "ACTIVE"}', '{"status": "DISABLED"}', 'be8aac01-dbef-4544-8553-189d0b9dd522'),
	('6df973dc-65fd-4935-be4e-73774ac4cb90', 39, '2022-01-03 05:56:37.666+00', 'admin', '127.0.0.1', 'watch.start', '92242902-3dda-486c-9fe8-3cef9e8504c7', NULL, '{"from": null, "paid": null, "nonce": null, "expect": {"to": "0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5", "memo": null, "asset": "T", "amount": "0.25", "rawAmount": "250000"}, "status": "PENDING", "txHash": "0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4", "chainId": "model", "reference": "withdrawal 1"}', 'c7e011ee-ddfb-4d0a-8618-3edf8febe471'),
	('a1241c3e-1ca4-47a4-8666-4fcc2013a1b6', 41, '2022-01-03 05:56:39.014+00', 'admin', '127.0.0.1', 'account.create', '4f0d2eb1-7a05-4d5f-8913-33171381d482', NULL, '{"externalRef": null}', 'bc10b567-3839-47cd-b9d7-feec847aad0e'),
	('1efd21a4-b7f6-4ec5-8a84-418260dc7b2f', 42, '2022-01-03 05:56:39.041+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-d9f3-7000-a82c-923940a4dca8', NULL, '{"id": "017e1e82-d9f3-7000-a82c-923940a4dca8", "memo": null, "asset": "ETH", "label": null, "assets": ["ETH"], "status": "ACTIVE", "address": "0xd4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4", "chainId": "model", "accountId": "4f0d2eb1-7a05-4d5f-8913-33171381d482", "createdAt": "2022-01-03T05:56:39.024Z", "fromBlock": 52, "assetFromBlocks": {}, "accountFromBlock": null}', '9d18a39a-18ce-4ac6-9a56-e903a7f7fb5b'),
	('1b26e576-3b43-4897-b2fb-3db7cc56c322', 43, '2022-01-03 05:56:39.109+00', 'admin', '127.0.0.1', 'asset.add', 'model/LATER', NULL, '{"large": null, "native": false, "symbol": "LATER", "enabled": true, "wrapped": false, "contract": "0x7171717171717171717171717171717171717171", "decimals": 6, "fromBlock": 30, "minAmount": null, "checkDecimals": true}', '03391524-72ff-4bd0-98bd-9a95ddd83015'),
	('24e7bbc9-0f54-4551-9dd5-cc04e2d6b1a2', 44, '2022-01-03 05:56:39.226+00', 'admin', '127.0.0.1', 'asset.update', 'model/LATER', '{"fromBlock": 30}', '{"fromBlock": 20}', 'b6aca588-e0af-4a84-bdea-e8e5cb8ca4f5'),
	('0f894cca-7d8c-4713-b6a6-5ae9c2f521ab', 45, '2022-01-03 05:56:39.411+00', 'admin', '127.0.0.1', 'address.update', '017e1e82-d9f3-7000-a82c-923940a4dca8', '{"asset": "ETH", "assets": ["ETH"], "assetFromBlocks": {}}', '{"asset": null, "assets": ["T", "LATER"], "assetFromBlocks": {"T": 52, "LATER": 52}}', '7218e69c-a3d0-4c19-910d-39a37e82e7e9'),
	('ad64346b-a4c7-413d-93a5-5566e96863c4', 46, '2022-01-03 05:56:39.419+00', 'admin', '127.0.0.1', 'account.create', '5cc8961b-a4e4-49c1-948a-7b4e2f4675b7', NULL, '{"externalRef": "mistyped"}', 'a0d1dce6-2b4b-4cff-8543-2b9a1765694b'),
	('5ad1e35e-5318-468a-880b-11ca8f006a43', 47, '2022-01-03 05:56:39.449+00', 'admin', '127.0.0.1', 'account.update', '5cc8961b-a4e4-49c1-948a-7b4e2f4675b7', '{"externalRef": "mistyped"}', '{"externalRef": "true owner"}', 'de5c9840-6a8f-4f1a-9e53-c713e5e868de'),
	('3e6a6a47-6779-45a1-aa53-e5f4f5792f1c', 53, '2022-01-03 05:56:39.665+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c', NULL, '{"id": "017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H", "chainId": "stellar", "accountId": "c0063984-6001-4615-bf74-cfa152f85d45", "createdAt": "2022-01-03T05:56:39.658Z", "fromBlock": 1001, "assetFromBlocks": {}, "accountFromBlock": null}', 'da156e49-d045-4fbb-bdf4-77c99b424e93'),
	('d05742f4-f71d-4548-8b94-a7f489d741f0', 54, '2022-01-03 05:56:39.676+00', 'admin', '127.0.0.1', 'account.create', '0336b00c-c152-4eb4-b75d-ab9709e4c940', NULL, '{"externalRef": null}', '184ad614-522f-4e4d-8b07-11f84b7dc307'),
	('adf492d6-2e99-4beb-a5d3-f37ae5603f68', 58, '2022-01-03 05:56:40.427+00', 'admin', '127.0.0.1', 'sync_run.start', 'ba37f96c-28e6-49fc-a302-b82530ed45a5', NULL, '{"toBlock": 4999, "targetId": "stellar", "fromBlock": 1003, "targetType": "CHAIN"}', '4f093243-0c94-434d-98a3-dbbbde364ebd'),
	('cc8d6d50-4cb9-4c55-99b4-b26fc1812074', 59, '2022-01-03 05:56:40.559+00', 'admin', '127.0.0.1', 'chain.dismiss_unread', 'stellar', '{"unread": [{"toBlock": 1999, "fromBlock": 1003}]}', '{"reason": "Nobody keeps them", "toBlock": 1999, "fromBlock": 1003}', 'f2680aaf-124b-49ea-9c83-e62c27d5dd79'),
	('49468ff5-ca29-4592-a9b9-c18e66a1a03a', 60, '2022-01-03 05:56:40.576+00', 'admin', '127.0.0.1', 'account.create', '808c54eb-7e18-49c9-a4da-741f29c59eca', NULL, '{"externalRef": null}', '7157ccf7-b563-47de-93b0-c7f9deba34e7'),
	('24e5b5bc-5f7f-4c91-86d1-3cd00f4a961b', 61, '2022-01-03 05:56:40.607+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-e00f-7000-9534-3e53d80bb158', NULL, '{"id": "017e1e82-e00f-7000-9534-3e53d80bb158", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr", "chainId": "bitcoin", "accountId": "808c54eb-7e18-49c9-a4da-741f29c59eca", "createdAt": "2022-01-03T05:56:40.586Z", "fromBlock": 3, "assetFromBlocks": {}, "accountFromBlock": null}', 'c112fa77-f05a-4823-b694-39cd5f9fcad3'),
	('239870bf-87a8-41b6-8755-03b66931c1a6', 62, '2022-01-03 05:56:40.627+00', 'admin', '127.0.0.1', 'watch.start', 'da381a19-a8f0-4e93-9b03-2f924d11662a', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5", "chainId": "bitcoin", "reference": null}', '43be694e-a6cf-49c7-8f60-0a3bec661756'),
	('5f115544-b7fb-4e8f-b2ba-1bed685dce64', 64, '2022-01-03 05:56:41.934+00', 'admin', '127.0.0.1', 'account.create', '1a522cc5-8d08-4474-a7e1-964bd40766ac', NULL, '{"externalRef": null}', '7edc4a82-cbd6-48ca-9064-eedba0775b7f'),
	('f06baeda-71a1-4458-9768-a55b20d2199a', 65, '2022-01-03 05:56:41.947+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-e556-7000-9bd8-5f12a9736d8b', NULL, '{"id": "017e1e82-e556-7000-9bd8-5f12a9736d8b", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi", "chainId": "tron", "accountId": "1a522cc5-8d08-4474-a7e1-964bd40766ac", "createdAt": "2022-01-03T05:56:41.940Z", "fromBlock": 2, "assetFromBlocks": {}, "accountFromBlock": null}', '8c43b836-ccba-44a9-b71f-b6fdd47f1ecd'),
	('dfa8c1c1-da6c-43f3-bb73-6390a83d1520', 66, '2022-01-03 05:56:41.977+00', 'admin', '127.0.0.1', 'watch.start', '54cbb3e2-0ad2-48e6-9f51-7d5d78059ed5', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "bb9c7f7b3d92b502f0e312c557ba285f49542dd8f783090753fc052f22028535", "chainId": "tron", "reference": null}', 'b148da50-ca95-45fe-9519-05e3b20e5108'),
	('867137fa-8faa-46c7-80e7-b465c4258760', 79, '2022-01-03 05:56:42.993+00', 'admin', '127.0.0.1', 'account.create', 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', NULL, '{"externalRef": null}', '75a793a3-e252-4982-aefb-6a1487d997d3'),
	('88b29bc8-62da-4c80-8dc4-1f251c7f3595', 68, '2022-01-03 05:56:42.259+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-e690-7000-a329-4ae80c075b17', NULL, '{"id": "017e1e82-e690-7000-a329-4ae80c075b17", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV", "chainId": "solana", "accountId": "7c17f153-c246-4cf3-8818-11d0a6b1f52d", "createdAt": "2022-01-03T05:56:42.255Z", "fromBlock": 2, "assetFromBlocks": {}, "accountFromBlock": null}', 'd3b9bf2a-500b-48f9-a7eb-e1c1e59843b2'),
	('08f369ff-dabe-49b1-83bf-421b39d81c1b', 69, '2022-01-03 05:56:42.297+00', 'admin', '127.0.0.1', 'watch.start', 'dc63663d-8fdb-4640-8c45-e17fdf1fba9f', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "2wyGENVCmvvioHe1NLjGmEK2o8pE267GfCzrrRUHtj6kiB5BWCfwKhTbDi5UsszQBLSBfqUVdSZHgcsYyJpJYby6", "chainId": "solana", "reference": null}', '0df8e0b0-3edd-4d5f-aa57-1112aa46972f'),
	('bcbee089-0879-4079-9cdc-a4981e5b8a44', 70, '2022-01-03 05:56:42.394+00', 'admin', '127.0.0.1', 'account.create', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', NULL, '{"externalRef": null}', '944b13db-04e1-4e52-9105-c9f6e713a626'),
	('fa4bd294-b0f3-4a66-9ad4-2b4e23fb45f0', 71, '2022-01-03 05:56:42.405+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-e721-7000-a8b5-8338c40ce6d9', NULL, '{"id": "017e1e82-e721-7000-a8b5-8338c40ce6d9", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "wallet", "chainId": "pushed", "accountId": "4fabca7a-ed25-4405-ac9f-bff8b33836e2", "createdAt": "2022-01-03T05:56:42.400Z", "fromBlock": 0, "assetFromBlocks": {}, "accountFromBlock": null}', '36394fd4-cbf7-4afb-a50e-f21d7707f891'),
	('fe57edd3-05e8-4e34-ab7c-3fdc107a01d0', 72, '2022-01-03 05:56:42.619+00', 'admin', '127.0.0.1', 'delivery.retry', '0fdc914e-8e03-4f3a-b43e-c48a8f6d383f', '{"status": "PENDING", "eventId": "eea5ef70-c1a3-865e-89cd-46fd2cf1c755", "eventType": "transfer.confirmed", "webhookId": "bb78da39-cc7d-41fe-8e3b-b6305413e171", "transferId": "efb72f4b-6846-8e28-8a6a-61b56b28f7d6"}', '{"status": "PENDING", "eventId": "eea5ef70-c1a3-865e-89cd-46fd2cf1c755", "eventType": "transfer.confirmed", "webhookId": "bb78da39-cc7d-41fe-8e3b-b6305413e171", "transferId": "efb72f4b-6846-8e28-8a6a-61b56b28f7d6"}', 'bd1245b4-7e44-415e-949b-06b1fcb5ca8b'),
	('0c895102-cb94-4332-a0b6-eddf394fea9c', 73, '2022-01-03 05:56:42.698+00', 'admin', '127.0.0.1', 'account.create', '12ad9616-65c5-4d56-97a7-b5142f1745ac', NULL, '{"externalRef": null}', 'e4c42f5c-a947-4d88-8e51-e2f72fc8f741'),
	('a0fcca5a-28f3-4e50-8570-50bf284b1b8c', 74, '2022-01-03 05:56:42.729+00', 'admin', '127.0.0.1', 'address.register_many', NULL, NULL, '{"runIds": [], "created": 3, "chainIds": ["partner"], "existing": 0, "fromBlocks": {"partner": 0}}', '3b518b16-f26a-4942-a3ca-09e29de51eaa'),
	('040609d8-fd00-42d9-bcda-af3067b59486', 75, '2022-01-03 05:56:42.751+00', 'admin', '127.0.0.1', 'sync_run.start', 'd5009c72-3c2c-476e-8e8c-5a9c21aa1538', NULL, '{"targetId": "12ad9616-65c5-4d56-97a7-b5142f1745ac", "targetType": "ACCOUNT"}', '409a241d-e500-49ed-a157-8e05c6757002'),
	('501074e9-114e-4951-8f34-ad986280c625', 76, '2022-01-03 05:56:42.859+00', 'admin', '127.0.0.1', 'account.create', 'dfb8e21b-05c6-4738-afeb-0a23881b4041', NULL, '{"externalRef": null}', '093a550f-a7bf-4864-ad16-4aa0bab7e486'),
	('a22bef7a-226c-4ab3-aff7-9b306e446078', 78, '2022-01-03 05:56:42.902+00', 'admin', '127.0.0.1', 'sync_run.start', '28a3bbc3-cc18-47cd-bcdc-f5cf038b7718', NULL, '{"targetId": "dfb8e21b-05c6-4738-afeb-0a23881b4041", "targetType": "ACCOUNT"}', '64cae000-2fd5-4524-a2b9-bb802b328c9f'),
	('c52ba5c8-4b3e-4f9e-be7e-2cca550ca829', 80, '2022-01-03 05:56:43.022+00', 'admin', '127.0.0.1', 'address.register_many', NULL, NULL, '{"runIds": [], "created": 4, "chainIds": ["partner"], "existing": 0, "fromBlocks": {"partner": 0}}', 'e0dffb56-46fd-4dad-bed1-e5f32c27494f'),
	('2e8865a9-ecae-4c27-9356-8c18a238e490', 81, '2022-01-03 05:56:43.046+00', 'admin', '127.0.0.1', 'sync_run.start', '3d86fb1e-766f-4945-a999-4ab7b925a1b8', NULL, '{"targetId": "ead4b697-2b2f-4a93-a07a-9338a13f6a33", "targetType": "ACCOUNT"}', '99b8f096-5a7e-4dcb-9041-46c1fdb83809'),
	('9cf9fc19-956a-45a4-85f6-3f137f379710', 84, '2022-01-03 05:56:45.264+00', 'admin', '127.0.0.1', 'account.create', '3ec8db14-ea86-4375-bc3d-7601ddf97ce5', NULL, '{"externalRef": null}', 'ceaed2c9-8283-4721-9d66-59501e586295'),
	('ce986b14-fdb0-4e5f-b844-1e8e41bef9df', 85, '2022-01-03 05:56:45.275+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-f258-7000-b05e-aab1db87f1ea', NULL, '{"id": "017e1e82-f258-7000-b05e-aab1db87f1ea", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "alone", "chainId": "partner", "accountId": "3ec8db14-ea86-4375-bc3d-7601ddf97ce5", "createdAt": "2022-01-03T05:56:45.270Z", "fromBlock": 0, "assetFromBlocks": {}, "accountFromBlock": null}', 'b5789f66-4a05-4b26-8e93-b9bb85d06306'),
	('01174f6b-2324-48b1-91a2-c9e5c220ac89', 90, '2022-01-03 05:56:46.279+00', 'admin', '127.0.0.1', 'address.register_many', NULL, NULL, '{"runIds": [], "created": 1, "chainIds": ["model"], "existing": 0, "fromBlocks": {"model": 1}}', 'b90d5136-6292-4807-a23b-a4da6621f536'),
	('38fa57ea-3e81-4199-938f-a422938b6e91', 91, '2022-01-03 05:56:46.293+00', 'admin', '127.0.0.1', 'sync_run.start', '290fb084-a017-49de-ab87-a90f2e12fae8', NULL, '{"toBlock": 40, "targetId": "model", "fromBlock": 1, "targetType": "CHAIN"}', '504fe42b-c616-4195-b33a-a5a8be5a1fd2'),
	('1b2b8a2f-12ea-4b8e-93c4-afed413a26cf', 82, '2022-01-03 05:56:43.289+00', 'admin', '127.0.0.1', 'account.create', '25562f19-31fd-4211-8c2e-416522adb0b2', NULL, '{"externalRef": null}', '0ad16e2b-7532-4710-9697-302f31996300'),
	('46117255-4849-4401-8a1d-6821b33c774d', 83, '2022-01-03 05:56:43.302+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-ea9e-7000-8d49-4578a38e94c9', NULL, '{"id": "017e1e82-ea9e-7000-8d49-4578a38e94c9", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "throttled", "chainId": "throttling", "accountId": "25562f19-31fd-4211-8c2e-416522adb0b2", "createdAt": "2022-01-03T05:56:43.293Z", "fromBlock": 0, "assetFromBlocks": {}, "accountFromBlock": null}', '6da62990-14a4-4efd-ba3f-0d931b54bf17'),
	('9bc877a0-145f-4e0c-aacb-c1777ae0a02a', 86, '2022-01-03 05:56:45.288+00', 'admin', '127.0.0.1', 'sync_run.start', '4b76e6f6-9380-4533-b5e6-6f3b16182383', NULL, '{"targetId": "017e1e82-f258-7000-b05e-aab1db87f1ea", "targetType": "ADDRESS"}', 'eb0629e3-4e2a-453a-b9b2-f34ff3a50c11'),
	('081110c4-fcdf-45e1-884c-cff486a4069d', 88, '2022-01-03 05:56:45.519+00', 'admin', '127.0.0.1', 'watch.start', 'bf609d05-e2e1-41da-978e-2e76d880a70e', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "0x9cc400ab3f114caf817785b0ba7ddff694002ff74c0ac3c7e38f0aa62e2325e1", "chainId": "model", "reference": null}', 'f18fe8b0-3880-49c6-a2fc-2befd1967625'),
	('416df12e-df22-46fa-a6b1-481c0fde21c8', 87, '2022-01-03 05:56:45.486+00', 'admin', '127.0.0.1', 'watch.start', '75529bfb-4ed0-4c7a-bbf5-f347689bc072', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "0x0135b58848183b48c6d9dee3cbaef4d0c06bc56cbbbee044d6f0b85b2ec610e1", "chainId": "model", "reference": null}', '06fd292a-5be2-441c-954a-43d6e3b36bb2'),
	('fea7bbed-b7cf-467d-b4ed-66b4b9cd056c', 89, '2022-01-03 05:56:45.547+00', 'admin', '127.0.0.1', 'watch.start', '45a3464d-2c98-4c6a-8c3a-dba26bb16ad7', NULL, '{"from": null, "paid": null, "nonce": null, "expect": null, "status": "PENDING", "txHash": "0x8151768ad5436f005b7f0ebb23440cb8a6d9a5cf39107855a4001058f1d93b0c", "chainId": "model", "reference": null}', '009f4b64-f747-4920-b880-1841f7132102'),
	('a6f32329-7cca-4a50-ad50-0efa1308949b', 92, '2022-01-03 05:56:48.21+00', 'admin', '127.0.0.1', 'account.create', '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', NULL, '{"externalRef": null}', 'cd5c6439-ce59-4994-9bd5-f3398765942f'),
	('8bda5a69-568e-4217-bb1f-c5e19bda4c6d', 93, '2022-01-03 05:56:48.229+00', 'admin', '127.0.0.1', 'address.register', '017e1e82-fddf-7000-abc6-ea93f76a00ac', NULL, '{"id": "017e1e82-fddf-7000-abc6-ea93f76a00ac", "memo": null, "asset": null, "label": null, "assets": null, "status": "ACTIVE", "address": "lowered", "chainId": "pushed", "accountId": "7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4", "createdAt": "2022-01-03T05:56:48.221Z", "fromBlock": 101, "assetFromBlocks": {}, "accountFromBlock": null}', '2f3aa145-d4e6-4543-a2ff-04aef5ab460c'),
	('3762c883-a1f4-441f-bbfa-90a88754c54e', 94, '2022-01-03 05:56:48.297+00', 'admin', '127.0.0.1', 'address.update', '017e1e82-fddf-7000-abc6-ea93f76a00ac', '{"fromBlock": 101}', '{"fromBlock": 100}', 'b79a4d22-9757-49bb-a2ac-04ef130321d4'),
	('4af2d782-ec7d-40a3-bc46-5bd2ffe42bf2', 95, '2022-01-03 05:56:48.321+00', 'admin', '127.0.0.1', 'webhook.update', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', '{"enabled": true, "disabledReason": null}', '{"enabled": false, "disabledReason": "MANUAL"}', '75c3e468-e2ad-4566-b1ac-94f5634b46ee'),
	('2f384d60-ff95-4708-a710-c026878a5e00', 96, '2022-01-03 05:56:48.33+00', 'admin', '127.0.0.1', 'webhook.update', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', '{"enabled": false, "disabledReason": "MANUAL"}', '{"enabled": true, "disabledReason": null}', '648f3bbc-2e4b-441f-85b7-6ea825938833'),
	('c73c2b27-f1e2-4594-994f-94e292f146c3', 97, '2022-01-03 05:56:48.346+00', 'admin', '127.0.0.1', 'chain.resume', 'tron', '{"status": "DOWN", "confirmedHeight": 5}', '{"fromBlock": 4, "confirmedHeight": 3}', 'f135f217-d4f8-47e3-a6cb-502649f75d55');

INSERT INTO public.balance_changes (id, first_height, last_time, asset_id, addresses, heights, amounts, pendings) OVERRIDING SYSTEM VALUE VALUES
	(62, 100, '2022-01-03 05:56:48.236+00', 3, '{lowered}', '{100}', '{1500000}', '{0}'),
	(63, 100, '2022-01-03 05:56:48.255+00', 3, '{lowered}', '{100}', '{1500000}', '{0}'),
	(64, 100, '2022-01-03 05:56:48.267+00', 3, '{lowered}', '{100}', '{1500000}', '{0}'),
	(65, 100, '2022-01-03 05:56:48.275+00', 3, '{lowered}', '{100}', '{1500000}', '{0}'),
	(66, 100, '2022-01-03 05:56:48.302+00', 3, '{wallet}', '{100}', '{1500000}', '{0}');

INSERT INTO public.balances (asset_id, address, amount, pending, last_height, last_time, opening_height, opening_time, opening_amount, unexplained) VALUES
	(3, 'pruned', 33000000, 0, 100, '2022-01-03 05:56:26.114+00', NULL, NULL, NULL, 0),
	(2, '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', 1000007, 0, 42, '2023-11-14 22:21:44+00', NULL, NULL, NULL, 0),
	(7, '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', 1180591620717411282425, 0, 49, '2023-11-14 22:23:08+00', NULL, NULL, NULL, 0),
	(1, 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', 39000, 7000, 6, '2023-11-14 23:13:20+00', NULL, NULL, NULL, 0),
	(3, 'erased', 1500000, 0, 100, '2022-01-03 05:56:39.544+00', NULL, NULL, NULL, 0),
	(3, 'wallet', 6000000, 1500000, 100, '2022-01-03 05:56:42.648+00', NULL, NULL, NULL, 0),
	(5, 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', 500, 0, 1002, '2022-01-03 05:56:39.909+00', NULL, NULL, NULL, 0),
	(6, 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', 30, 0, 1002, '2023-11-14 23:36:50+00', NULL, NULL, NULL, 0),
	(8, 'half-read', 3000000, 0, 100, '2022-01-03 05:56:43.194+00', NULL, NULL, NULL, 0),
	(8, 'synced', 1500000, 0, 100, '2022-01-03 05:56:43.108+00', NULL, NULL, NULL, 0),
	(9, '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', 999995000, 0, 4, '2027-01-02 05:56:42+00', NULL, NULL, NULL, 0),
	(10, '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', 3000000, 0, 3, '2027-01-02 05:56:42+00', NULL, NULL, NULL, 0),
	(12, 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', 8655000, 0, 5, '2020-01-01 00:00:15+00', NULL, NULL, NULL, 0),
	(13, 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', 3000000, 1000000, 7, '2020-01-01 00:00:21+00', NULL, NULL, NULL, 0),
	(2, '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', 2290032, 5003000777, 58, '2023-11-14 22:24:56+00', 38, '2023-11-14 22:20:56+00', 30, 27),
	(2, '0xb2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2', 5, 0, 5, '2023-11-14 22:14:20+00', NULL, NULL, NULL, 0);

INSERT INTO public.bridge_positions (address_id, asset_id, cursor, block_height, event_index) VALUES
	('017e1e82-e986-7000-821a-07cd46f6d6df', 8, '1', 100, 0),
	('017e1e82-e986-7002-94df-1c5a413e00ed', 8, '2', 100, 1);

INSERT INTO public.chain_blocks (chain_id, height, hash, read_by) VALUES
	('bitcoin', 2, '3c2001aacceab201c95baff79bd10da83adf2ee27bf846777c8b78de5eed6ea5', NULL),
	('bitcoin', 1, 'cabdbdfa02c612a9652e5e4965db9180b25e68ffcdb4deb4b278992a3967c67f', NULL),
	('bitcoin', 0, '0f9188f13cb7b2c71f2a335e3a4fc328bf5beb436012afca590b1a11466e2206', NULL),
	('bitcoin', 3, '567744ae5cd2f67aa5ed24d01eb161c743c9bd6c62df2d07bbf70ea67de45aab', NULL),
	('model', 38, '0x641661c07246b2694430fa1893a645eab84432d2e52493810cbc340c95f69386', NULL),
	('model', 37, '0x6e7365fdaae58923469faeea1fb22dbd1a925a855d35201d42248b8003f88ee1', NULL),
	('model', 36, '0xf8f67ee7581c097e6b2a57496c99dc168d7886789482f3b7782f3a5b3fbfcd52', NULL),
	('model', 35, '0xc7a53ccce414c1a0b7ff10aa615e3ae8d5ecaad48b85ba8c7b7a91ca607902eb', NULL),
	('model', 34, '0xdfa3a13ae843ba50d3adbcf02934a68bb4530e1901a5cb41d42b3fe16e63e56c', NULL),
	('model', 33, '0x814dba5a8478ca30aac3c9844336b124e0118b4b8d13c47913ec2b7ec214fa11', NULL),
	('model', 32, '0x2387a298baeee21a65ca9aedf681ff8a0f14e904c20848371e75fd19b486bb7e', NULL),
	('model', 31, '0xe38b2caafc6bce4bc338514b9b351e82db8852bea6d1c128ec7dfc4b5b0d0d63', NULL),
	('model', 30, '0xa377e3b06e0cee8202a8e8a335ffc9d8b90efddddea18182f3accdc68baea2e4', NULL),
	('model', 29, '0xe196f859851ddcd7d7beb8bbdc68a98a7c3f051d934b85dccd9dcf16bdbf69ce', NULL),
	('model', 28, '0x61d7be717ef9c7d1f865eb2cdf79e6e61b1110b411af4e02e7a3c29c573e1ed1', NULL),
	('model', 27, '0x05ed900bcc75bc2b9a43e964ebeb4324b600f3217955c857c4e15e55d55c0768', NULL),
	('model', 26, '0xb11e9527d5ac2428afdf3052c623dad52c2037f1195158b481ca59393fd811bd', NULL),
	('model', 25, '0xa9ec81e4b8d09d7e89ae6ac684419a286d47c91fed99059fb5349cc68297904c', NULL),
	('model', 24, '0xf3480413eb25b3a92a64f28cdecb2887a43043131b0b7a60aa6199233a67b985', NULL),
	('model', 23, '0xe9abc68cef170acbab19d4509c56723d8dec6a600272c6f0d741325de958bca5', NULL),
	('model', 22, '0x86b07a019e53e89c6a590f37d6b2ad4ae98da211230460f8c8b60881abedf0ab', NULL),
	('model', 14, '0xb708dc768a31ffc266748b1d3b4a29b4a8b045f55ce6b8fd5af15368323fcdaa', NULL),
	('model', 6, '0xa56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', NULL),
	('model', 0, '0xb280d41aeb995be37ebe7594ca13036fefa9d29b194015a137077017bbe0e947', NULL),
	('model', 1, '0xcabdbdfa02c612a9652e5e4965db9180b25e68ffcdb4deb4b278992a3967c67f', NULL),
	('model', 2, '0x3c2001aacceab201c95baff79bd10da83adf2ee27bf846777c8b78de5eed6ea5', NULL),
	('model', 3, '0x567744ae5cd2f67aa5ed24d01eb161c743c9bd6c62df2d07bbf70ea67de45aab', NULL),
	('model', 4, '0x8e6bc5aa44a341cc424ae831f6e30b01e822e7759651bbb8e8b1036e709766c2', NULL),
	('model', 5, '0x159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', NULL),
	('model', 7, '0x40572d2357d261b7add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196', NULL),
	('model', 8, '0x7c0021d44fca8786cb4dbfa05adfa546e18545fc04480995f920cc758728825e', NULL),
	('model', 9, '0x23636f2018d304a7312c73665ff177dadf60d704741dfafa4def0e044c4ec9ee', NULL),
	('model', 10, '0x575f32b08ccc5d53bf0c128d0c0cb8579c44ded0a0b856e38e035d4f1104b7b9', NULL),
	('model', 11, '0x2eb248dfd5c7a8368bab62cfdd99842fabcb1a15dadd3b59fb6c9e2c4f1296f9', NULL),
	('model', 12, '0x3e453b21cb84f6b85d2a21b5f1f448543efeb66b12e2656b5fc70aaa7432b292', NULL),
	('model', 13, '0xf65eedf655f2029f956105cac43fda4c941937ec34c38e4a17ceb4a8b0d28c80', NULL),
	('model', 15, '0x686aadfbebe041c8fee1c21359ea71c6709946bdc619b826f07d476dfe024139', NULL),
	('model', 16, '0xb1509cbf9c67a65bed038d54d9e7319a2710151d265e723a20048560ab5e5ee1', NULL),
	('model', 17, '0x410e84c22390e7dea915dc6400c1d8c0da150c5cfeafd4f33357506c1b904609', NULL),
	('model', 18, '0xda3081f2de49b3569212b524beccf924203c20fe654e3857b8923808ac5937dc', NULL),
	('model', 19, '0xee3b64b15c0726e69a98ce2a6daf8a2dd389c76cc1ebe1f3efc7c0d4895d65c9', NULL),
	('model', 20, '0xf37c45789b72b7190590555ec35673eb18d8487bd65e10860b74483de818d1b1', NULL),
	('model', 21, '0x7ab6dd3fb255a0420f72ce5e2b5f37fe9582ab594d3536acbb761454f5d98336', NULL),
	('model', 39, '0x43047f9a0de7c6b59fcf640835b4a02875219fb385c712476b02e2e369b4aefd', NULL),
	('model', 40, '0x4e10d0c11919ce133a522c3d8939b575c42dd113fd0a977523ea1baef8d3b579', NULL),
	('model', 41, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', NULL),
	('model', 42, '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', NULL),
	('model', 43, '0x9815bb9b304d8e8fa3ff09828ae194bad151b910f28de0910a8053be7599284e', NULL),
	('model', 44, '0x0419601fc754f79f7225fbf8475c4bc5fea8f2125436d243fce95a73a1d04c77', NULL),
	('model', 45, '0x629bdd226339d35fc17443a89b8ff9143c02ff66cad1005e8f2a34d378d86f84', NULL),
	('model', 46, '0xd0df961c067d1a4a68407b6a44a8bf2d6be7e0fb7a8c90b61dd0e83544e20f14', NULL),
	('model', 47, '0xda5be8b5cdc09ac8cb8d6be5b744dde157904114fe2780f5b6b0679520f1c3c0', NULL),
	('model', 48, '0xab1b01dc79f72d7568d660c7bfe1c4d7aa43615e10a7b5b45c232ed18b0bd029', NULL),
	('model', 49, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', NULL),
	('model', 50, '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6', NULL),
	('model', 51, '0x2bde646f7e011f7f20ea370696ad29b26168e7dd26f59262f1aa26d70034709d', NULL),
	('model', 52, '0x82954e97e6da6ecd6cbb3866655228cab5db6575657c4244ebbd9354d6ef9cdb', NULL),
	('model', 53, '0x304ba95682db8530ac279be4da47af41e63f5907db6f35036f6eaa2ca6fdb02b', NULL),
	('bitcoin', 4, '8e6bc5aa44a341cc424ae831f6e30b01e822e7759651bbb8e8b1036e709766c2', NULL),
	('bitcoin', 5, '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', NULL),
	('bitcoin', 6, 'a56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', NULL),
	('model', 54, '0xd54ea61cae7001b7f5ee67c9c8d65b84e0b1d91c1780404b2fe1330e4500bcf9', NULL),
	('model', 55, '0x48b6898226b17d9b5b6138c64cb8ae29460814a65f9ef968776f70bdc937f3b0', NULL),
	('model', 56, '0x047b90590c1f93e26b579cc6ec416c215792997e3c8ee8bffaaef54ac8c2f526', NULL),
	('model', 57, '0x7bb3cd2a672398c1196afa06e17f3bd06e1535ddf865e1cc5df6de4fdd30de22', NULL),
	('model', 58, '0x16640d1e90a1035155c54a792aa2d72a36e6904c1cae49ea1883d2bf27ba0a69', NULL);

INSERT INTO public.chains (id, family, network, enabled, status, last_error, head_height, head_moved_at, scanned_height, scanned_hash, scanned_at, confirmed_height, confirmed_hash, revision, upgrade_height) VALUES
	('stellar', 'stellar', 'Standalone Network ; February 2017', true, 'UP', NULL, 6000, '2022-01-03 05:56:40.277213+00', 6000, NULL, '2022-01-03 05:56:40.361421+00', 6000, NULL, 4, NULL),
	('solana', 'solana', 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG', true, 'UP', NULL, 4, '2022-01-03 05:56:42.354221+00', 4, NULL, '2022-01-03 05:56:42.354221+00', 4, NULL, 2, NULL),
	('model', 'evm', '777', true, 'UP', NULL, 58, '2022-01-03 05:56:45.526417+00', 58, '0x16640d1e90a1035155c54a792aa2d72a36e6904c1cae49ea1883d2bf27ba0a69', '2022-01-03 05:56:45.526417+00', 56, '0x047b90590c1f93e26b579cc6ec416c215792997e3c8ee8bffaaef54ac8c2f526', 7, NULL),
	('tron', 'tron', '0000000000000000aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', true, 'STARTING', NULL, NULL, '2022-01-03 05:56:48.336056+00', 3, NULL, '2022-01-03 05:56:48.336056+00', 3, NULL, 3, NULL),
	('partner', 'reported', NULL, true, 'UP', NULL, 104, '2022-01-03 05:56:34.082742+00', NULL, NULL, '2022-01-03 05:56:34.082742+00', NULL, NULL, 1, NULL),
	('pushed', 'reported', NULL, true, 'UP', NULL, 104, '2022-01-03 05:56:24.744044+00', NULL, NULL, '2022-01-03 05:56:25.175016+00', NULL, NULL, 2, NULL),
	('throttling', 'reported', NULL, true, 'DOWN', 'Provider returned HTTP 429. It is throttling requests.', NULL, '2022-01-03 05:56:34.082742+00', NULL, NULL, '2022-01-03 05:56:34.082742+00', NULL, NULL, 1, NULL),
	('bitcoin', 'bitcoin', 'regtest', true, 'UP', NULL, 6, '2022-01-03 05:56:40.730455+00', 6, 'a56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', '2022-01-03 05:56:40.818246+00', 5, '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', 1, NULL);

INSERT INTO public.decoded_blocks (chain_id, asset_ids, height, hash, entries, read_by, parent_hash, time_ms, notes) VALUES
	('model', '7', 39, '0x43047f9a0de7c6b59fcf640835b4a02875219fb385c712476b02e2e369b4aefd', '[]', 27422687, '0x641661c07246b2694430fa1893a645eab84432d2e52493810cbc340c95f69386', 1700000468000, '[]'),
	('model', '7', 40, '0x4e10d0c11919ce133a522c3d8939b575c42dd113fd0a977523ea1baef8d3b579', '[]', 27422687, '0x43047f9a0de7c6b59fcf640835b4a02875219fb385c712476b02e2e369b4aefd', 1700000480000, '[]'),
	('model', '7', 41, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '[{"txHash":"0xc85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5","asset":7,"address":"0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3","direction":"OUTBOUND","eventIndex":0,"amount":"1180591620717411303425","counterparty":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","memo":null,"blockTimeMs":1700000492000,"needsTrace":true},{"txHash":"0xc85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5","asset":7,"address":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","direction":"INBOUND","eventIndex":0,"amount":"1180591620717411303425","counterparty":"0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3","memo":null,"blockTimeMs":1700000492000,"needsTrace":true}]', 27422687, '0x4e10d0c11919ce133a522c3d8939b575c42dd113fd0a977523ea1baef8d3b579', 1700000492000, '[{"txHash":"0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33","address":"0x7777777777777777777777777777777777777777","type":2},{"txHash":"0xc85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5","address":"0x7777777777777777777777777777777777777777","type":2}]'),
	('model', '7', 42, '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', '[]', 27422687, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', 1700000504000, '[{"txHash":"0xb1c6f72372084a1153bfa1bf1be8e728ac0018c0ae067c0c4f3f798b1d5a0927","address":"0x7777777777777777777777777777777777777777","type":2}]'),
	('model', '7', 43, '0x9815bb9b304d8e8fa3ff09828ae194bad151b910f28de0910a8053be7599284e', '[]', 27422687, '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', 1700000516000, '[]'),
	('model', '7', 44, '0x0419601fc754f79f7225fbf8475c4bc5fea8f2125436d243fce95a73a1d04c77', '[]', 27422687, '0x9815bb9b304d8e8fa3ff09828ae194bad151b910f28de0910a8053be7599284e', 1700000528000, '[]'),
	('model', '7', 45, '0x6ea4e99909c3e9bc86647037e8ff33bbf5b59c77eaaa31fa7ba649f1c0604c45', '[]', 27422687, '0x0419601fc754f79f7225fbf8475c4bc5fea8f2125436d243fce95a73a1d04c77', 1700000540000, '[{"txHash":"0x6f0b4ad028a8b9ba96811665fbd0bedf8ce86a7d5ea12620a3819c05b9446bd6","address":"0x7777777777777777777777777777777777777777","type":2},{"txHash":"0x984636b28ec469faf25d90bee8bc9d131c6b00a5ff7cce2761ffb4f41b27eb6a","address":"0x7777777777777777777777777777777777777777","type":2}]'),
	('model', '7', 47, '0xda5be8b5cdc09ac8cb8d6be5b744dde157904114fe2780f5b6b0679520f1c3c0', '[]', 27422687, '0xd0df961c067d1a4a68407b6a44a8bf2d6be7e0fb7a8c90b61dd0e83544e20f14', 1700000564000, '[]'),
	('model', '7', 48, '0xab1b01dc79f72d7568d660c7bfe1c4d7aa43615e10a7b5b45c232ed18b0bd029', '[]', 27422687, '0xda5be8b5cdc09ac8cb8d6be5b744dde157904114fe2780f5b6b0679520f1c3c0', 1700000576000, '[]'),
	('model', '7', 49, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', '[]', 27422687, '0xab1b01dc79f72d7568d660c7bfe1c4d7aa43615e10a7b5b45c232ed18b0bd029', 1700000588000, '[{"txHash":"0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4","address":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","type":2},{"txHash":"0x6c7bf6abc92d1df118c3336752de5ff785e37ae3a05027eb1845ead72325f01f","address":"0x7777777777777777777777777777777777777777","type":2},{"txHash":"0xd99bf71c4c43ff70b12da79b15e57a33390b1f8d8b47080433bbf1869a343e6d","address":"0x7777777777777777777777777777777777777777","type":2}]'),
	('model', '7', 50, '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6', '[]', 27422687, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', 1700000600000, '[]'),
	('model', '7', 51, '0x2bde646f7e011f7f20ea370696ad29b26168e7dd26f59262f1aa26d70034709d', '[]', 27422687, '0x4cb874f3cf8a28f74c13ef9c3f7f42ca3e7382ff13124fe719948d26572027d6', 1700000612000, '[]'),
	('model', '7', 52, '0x82954e97e6da6ecd6cbb3866655228cab5db6575657c4244ebbd9354d6ef9cdb', '[]', 27422687, '0x2bde646f7e011f7f20ea370696ad29b26168e7dd26f59262f1aa26d70034709d', 1700000624000, '[]'),
	('model', '7', 53, '0x304ba95682db8530ac279be4da47af41e63f5907db6f35036f6eaa2ca6fdb02b', '[]', 27422687, '0x82954e97e6da6ecd6cbb3866655228cab5db6575657c4244ebbd9354d6ef9cdb', 1700000636000, '[]'),
	('model', '7', 55, '0x48b6898226b17d9b5b6138c64cb8ae29460814a65f9ef968776f70bdc937f3b0', '[]', 27422687, '0xd54ea61cae7001b7f5ee67c9c8d65b84e0b1d91c1780404b2fe1330e4500bcf9', 1700000660000, '[]'),
	('model', '7', 56, '0x047b90590c1f93e26b579cc6ec416c215792997e3c8ee8bffaaef54ac8c2f526', '[]', 27422687, '0x48b6898226b17d9b5b6138c64cb8ae29460814a65f9ef968776f70bdc937f3b0', 1700000672000, '[]'),
	('model', '7', 57, '0x7bb3cd2a672398c1196afa06e17f3bd06e1535ddf865e1cc5df6de4fdd30de22', '[]', 27422687, '0x047b90590c1f93e26b579cc6ec416c215792997e3c8ee8bffaaef54ac8c2f526', 1700000684000, '[{"txHash":"0x0135b58848183b48c6d9dee3cbaef4d0c06bc56cbbbee044d6f0b85b2ec610e1","address":"0x7777777777777777777777777777777777777777","type":2}]'),
	('model', '7', 58, '0x16640d1e90a1035155c54a792aa2d72a36e6904c1cae49ea1883d2bf27ba0a69', '[]', 27422687, '0x7bb3cd2a672398c1196afa06e17f3bd06e1535ddf865e1cc5df6de4fdd30de22', 1700000696000, '[{"txHash":"0x7fc492ba8291635c1e7307492fb26947369b16589a3abb7de4722ef4ac8ccf93","address":"0x7777777777777777777777777777777777777777","type":2}]');

INSERT INTO public.deliveries (id, webhook_id, event_seq, transfer_id, tries, hurried, next_attempt_at, created_at, status, attempts) VALUES
	('a4514cfc-8628-4842-a558-d62aa2b66d14', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 24, '00000000-0029-89bf-855a-c2d1955da63b', 1, false, NULL, '2022-01-03 05:56:35.0214+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.048Z", "error": null, "status": 204, "response": "", "durationMs": 18}]'),
	('887c9cc6-85ba-42f2-af42-99259e7c8d1e', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 25, '00000000-0029-8292-82c0-d7fd5bee223d', 1, false, NULL, '2022-01-03 05:56:35.0214+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.049Z", "error": null, "status": 204, "response": "", "durationMs": 18}]'),
	('f3b6a40e-bbae-4216-89a3-da6871c53fb2', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 26, '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, false, NULL, '2022-01-03 05:56:35.0214+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.050Z", "error": null, "status": 204, "response": "", "durationMs": 17}]'),
	('2e45ddbb-3278-418d-902c-fe26b6046da7', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 27, '00000000-002a-8db5-81fa-19d91470da8c', 1, false, NULL, '2022-01-03 05:56:35.0214+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.050Z", "error": null, "status": 204, "response": "", "durationMs": 17}]'),
	('982ca11d-892a-4172-8ada-d0a656652074', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 28, NULL, 1, false, NULL, '2022-01-03 05:56:35.067567+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.106Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('e5602414-7f93-4033-ac06-509656b8e22b', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 29, '00000000-0029-89bf-855a-c2d1955da63b', 1, false, NULL, '2022-01-03 05:56:35.949124+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.962Z", "error": null, "status": 204, "response": "", "durationMs": 9}]'),
	('85d0d6fd-b51a-43f7-a244-4d9ce1ce3bed', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 30, '00000000-0029-8292-82c0-d7fd5bee223d', 1, false, NULL, '2022-01-03 05:56:35.949124+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.964Z", "error": null, "status": 204, "response": "", "durationMs": 10}]'),
	('8d33e29e-9069-40b0-bbc9-3cf82e3bee92', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 31, '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, false, NULL, '2022-01-03 05:56:35.949124+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.964Z", "error": null, "status": 204, "response": "", "durationMs": 10}]'),
	('af273bb4-8bf8-4272-be77-edeecd541c61', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 32, '00000000-002a-8db5-81fa-19d91470da8c', 1, false, NULL, '2022-01-03 05:56:35.949124+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:35.964Z", "error": null, "status": 204, "response": "", "durationMs": 13}]'),
	('a47da6fc-1216-472e-be5d-26835c6f0930', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 33, NULL, 1, false, NULL, '2022-01-03 05:56:36.033634+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:36.044Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('6b7a61a6-1bde-4fd1-80b0-019ad575aac1', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 34, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, NULL, '2022-01-03 05:56:36.107002+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:36.116Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('2ee0957b-32a3-4da4-aa43-763d5ba13d04', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 35, '00000000-002d-88ff-893e-9266da77dc72', 1, false, NULL, '2022-01-03 05:56:36.107002+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:36.117Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('51dbe9d9-1873-42cf-8233-c8574bb79971', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 36, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, NULL, '2022-01-03 05:56:37.148776+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.170Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('33bb1653-b871-4ed5-8ba3-8cde14ac14d2', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 37, '00000000-002d-88ff-893e-9266da77dc72', 1, false, NULL, '2022-01-03 05:56:37.148776+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.171Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('d188e4f5-7b5c-4910-841d-e5a7c8a40f51', '94745f8f-766c-4c84-b84d-48dd48d9aaff', 36, '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, false, '2022-01-03 06:06:38.236781+00', '2022-01-03 05:56:37.147292+00', 'PENDING', '[{"at": "2022-01-03T05:56:37.174Z", "error": null, "status": 410, "response": "", "durationMs": 4}]'),
	('bc260255-2745-4b75-b5e7-0438b2b8a9ab', '94745f8f-766c-4c84-b84d-48dd48d9aaff', 37, '00000000-002d-88ff-893e-9266da77dc72', 1, false, '2022-01-03 06:07:10.023182+00', '2022-01-03 05:56:37.147292+00', 'PENDING', '[{"at": "2022-01-03T05:56:37.174Z", "error": null, "status": 410, "response": "", "durationMs": 4}]'),
	('c16623d5-d105-422a-89fc-91cdba7c3886', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 38, '00000000-002e-8bd1-864a-5cbd5acdd649', 1, false, NULL, '2022-01-03 05:56:37.241624+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.262Z", "error": null, "status": 204, "response": "", "durationMs": 8}]'),
	('cf918663-21d0-49ec-83ce-586926c166bc', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 39, NULL, 1, false, NULL, '2022-01-03 05:56:37.466303+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.480Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('87977414-6abe-433a-8adf-6d6e7ffc68d8', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 40, '00000000-0007-843d-816a-33139c7f87c5', 1, false, NULL, '2022-01-03 05:56:37.531457+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.542Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('660d3323-43c7-47d8-a6b7-0fdd85bd14aa', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 41, NULL, 1, false, NULL, '2022-01-03 05:56:37.595739+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.604Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('c54c8da9-4393-4690-84c7-c8195824c66e', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 42, '00000000-0031-853b-80fb-73b4e9cb173e', 1, false, NULL, '2022-01-03 05:56:37.707457+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.745Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('f3e52ea0-0e17-4f6b-a7d1-6091e29ece22', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 43, NULL, 1, false, NULL, '2022-01-03 05:56:37.751983+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.773Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('47163505-937d-4518-a8c8-ef1354ab81b5', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 44, '00000000-0031-853b-80fb-73b4e9cb173e', 1, false, NULL, '2022-01-03 05:56:37.855869+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:37.864Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('36b3aadb-8dc1-4348-a8f5-cf8216beb7a7', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 45, NULL, 1, false, NULL, '2022-01-03 05:56:38.964068+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:38.971Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('2697112e-56cd-4571-b8d1-0a2388525f7b', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 46, NULL, 1, false, NULL, '2022-01-03 05:56:39.38999+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:39.396Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('58a0e823-4fbd-44aa-8b8c-985a2e7b0419', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 47, 'f3627f0c-71da-8a0d-8286-1c090c3387f9', 1, false, NULL, '2022-01-03 05:56:39.606477+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:39.617Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('6406a480-f67d-4f01-801a-a2519d9483ff', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 48, '00000000-03e9-896f-80bb-519055232d88', 1, false, NULL, '2022-01-03 05:56:39.833373+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:39.844Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('4a036091-6618-4f4b-8743-6fa5b02f8c65', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 49, '00000000-03ea-8ff2-8a01-a7ef41c09393', 1, false, NULL, '2022-01-03 05:56:39.833373+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:39.844Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('22a8197d-e167-40f6-9e85-0a9aeb02093c', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 50, NULL, 1, false, NULL, '2022-01-03 05:56:40.140361+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.147Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('9a9a9062-be14-4444-bfbc-878d76dc9909', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 51, NULL, 1, false, NULL, '2022-01-03 05:56:40.324941+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.349Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('a9271986-997a-444a-9c02-cd809f6b4220', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 52, NULL, 1, false, NULL, '2022-01-03 05:56:40.516383+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.530Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('b9e04156-9b83-4fef-9f60-0e2c70ff4f05', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 53, NULL, 1, false, NULL, '2022-01-03 05:56:40.728654+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.739Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('5bae4b56-6afd-499c-a289-496a3d47ab41', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 55, '00000000-0005-8295-886f-ed58ca992ec0', 1, false, NULL, '2022-01-03 05:56:40.78913+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.814Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('cbad60e6-43f0-465f-8c48-cd960d92717a', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 56, '00000000-0005-8f9f-8652-983f251a7be9', 1, false, NULL, '2022-01-03 05:56:40.78913+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.814Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('a844d95a-c1ef-4da3-8b1a-b8cd17d07fa5', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 57, '00000000-0006-8cb0-88df-83b4cf79c846', 1, false, NULL, '2022-01-03 05:56:40.852921+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.869Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('43606ff5-423e-4e36-9f96-b640a8d2c433', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 54, '00000000-0004-8205-822b-8c06f5f4d3d1', 1, false, NULL, '2022-01-03 05:56:40.78913+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:40.813Z", "error": null, "status": 204, "response": "", "durationMs": 4}]'),
	('f1acb7a1-b8f2-40e1-bef8-0edb6f947daa', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 58, '00000000-0004-8dd1-86f6-1d6de610df17', 1, false, NULL, '2022-01-03 05:56:42.125442+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.142Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('4faa75e3-8aa1-48f0-be2a-57a4105dbc5b', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 59, '00000000-0004-8d1a-8d1f-06d143258a8f', 1, false, NULL, '2022-01-03 05:56:42.125442+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.142Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('33e20f9f-186a-4319-99ad-404fc996787a', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 60, '00000000-0005-811a-8d43-c7fae56ea65f', 1, false, NULL, '2022-01-03 05:56:42.125442+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.142Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('6a284db1-8369-4ed2-9956-bb3b1dd27a7f', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 61, '00000000-0007-8090-89f7-83e4eb7a7778', 1, false, NULL, '2022-01-03 05:56:42.125442+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.142Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('74cd0a1f-d133-4fa0-8345-1a9a8e70ff84', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 62, NULL, 1, false, NULL, '2022-01-03 05:56:42.125442+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.142Z", "error": null, "status": 204, "response": "", "durationMs": 5}]'),
	('6689ca74-c8f4-458a-870c-5424ba8c96ce', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 74, 'f2deb5df-eff2-8312-8841-870c4734ad95', 1, false, NULL, '2022-01-03 05:56:42.521806+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.537Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('0fdc914e-8e03-4f3a-b43e-c48a8f6d383f', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 75, 'efb72f4b-6846-8e28-8a6a-61b56b28f7d6', 2, false, NULL, '2022-01-03 05:56:42.559177+00', 'DEAD', '[{"at": "2022-01-03T05:56:42.571Z", "error": null, "status": 500, "response": "", "durationMs": 1}, {"at": "2022-01-03T05:56:42.627Z", "error": null, "status": 500, "response": "", "durationMs": 1}]'),
	('b639dc7c-ecc0-43d4-82f9-50a04b35bb5a', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 63, '00000000-0004-8dd1-86f6-1d6de610df17', 1, false, NULL, '2022-01-03 05:56:42.209312+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.234Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('d6cd1b17-91e3-4afc-8877-85db246274f8', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 64, '00000000-0004-8d1a-8d1f-06d143258a8f', 1, false, NULL, '2022-01-03 05:56:42.209312+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.234Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('af807f43-e4f1-480b-bd18-8299e1903016', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 65, '00000000-0005-811a-8d43-c7fae56ea65f', 1, false, NULL, '2022-01-03 05:56:42.209312+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.234Z", "error": null, "status": 204, "response": "", "durationMs": 3}]'),
	('ea0b15cc-88c1-47c5-a602-681c457e924b', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 76, '96a7b126-884f-8ae2-8bfc-cd66d37a64a9', 1, false, '2022-01-03 06:06:49.178812+00', '2022-01-03 05:56:42.585643+00', 'PENDING', '[{"at": "2022-01-03T05:56:42.591Z", "error": null, "status": 500, "response": "", "durationMs": 1}]'),
	('34238519-2ccd-40a7-85b3-8c3786838a2f', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 66, NULL, 1, false, NULL, '2022-01-03 05:56:42.361977+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.366Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('786eda31-2390-4bff-8caf-71fcc2a516bf', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 77, '9a870093-6fa9-8a1d-8dc5-f24183788961', 0, false, '2022-01-03 05:56:42.662767+00', '2022-01-03 05:56:42.662767+00', 'PENDING', '[]'),
	('abde507e-df96-44ac-9c01-a7be4634d4c4', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 67, '00000000-0003-873b-829a-7218d07e86b7', 1, false, NULL, '2022-01-03 05:56:42.375919+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.386Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('1fc21ffd-1ce2-4ecc-8297-b63e5fc5414e', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 68, '00000000-0003-8f0a-81f7-19ca56a7b15c', 1, false, NULL, '2022-01-03 05:56:42.375919+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.386Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('aa613420-b724-4c3e-9269-52fca42f7b96', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 69, '00000000-0004-8da4-8d08-02eb1d7c038f', 1, false, NULL, '2022-01-03 05:56:42.375919+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.386Z", "error": null, "status": 204, "response": "", "durationMs": 6}]'),
	('f620437c-3b5b-4059-8c1f-2adcabbba7fd', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 72, '977e0675-3e67-821b-8be6-6fb51d0abc6c', 1, false, NULL, '2022-01-03 05:56:42.487504+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.493Z", "error": null, "status": 204, "response": "", "durationMs": 2}]'),
	('7f3545ce-0cf3-4918-9394-325c7b75a495', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 73, '977e0675-3e67-821b-8be6-6fb51d0abc6c', 1, false, NULL, '2022-01-03 05:56:42.505197+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.513Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('45804d50-1913-4e3e-b678-6fe613ecae9f', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 70, 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 1, false, NULL, '2022-01-03 05:56:42.43378+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.444Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('2502ac3d-2559-462f-a9da-8434f0cf2919', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 71, 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 1, false, NULL, '2022-01-03 05:56:42.453802+00', 'DELIVERED', '[{"at": "2022-01-03T05:56:42.458Z", "error": null, "status": 204, "response": "", "durationMs": 1}]'),
	('6e34ebb8-f4bc-4a11-80a2-1f0e6fbc63ea', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 78, '4a560fe5-16d8-8c19-8cd0-213fc92ca5a5', 0, false, '2022-01-03 05:56:48.312164+00', '2022-01-03 05:56:48.312164+00', 'PENDING', '[]'),
	('3e1b690e-69db-4666-b261-303afb29c73f', 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 79, '032d9793-97d9-8f0e-8e58-a1eab5dbf316', 0, false, '2022-01-03 05:56:48.312164+00', '2022-01-03 05:56:48.312164+00', 'PENDING', '[]');

INSERT INTO public.dismissed_blocks (chain_id, blocks) VALUES
	('stellar', '{[1003,2000)}');

INSERT INTO public.events (seq, id, created_at, transfer_id, confirmations, type, data) OVERRIDING SYSTEM VALUE VALUES
	(24, 'f3110149-c01c-888b-881d-1aa4282a66c0', '2022-01-03 05:56:35.014+00', '00000000-0029-89bf-855a-c2d1955da63b', 2, 'transfer.seen', NULL),
	(25, 'd9441382-c9a4-825f-868d-626e128110a8', '2022-01-03 05:56:35.014+00', '00000000-0029-8292-82c0-d7fd5bee223d', 2, 'transfer.seen', NULL),
	(26, '0cfb75a7-adc8-80d6-80cf-b596cf682bf1', '2022-01-03 05:56:35.014+00', '00000000-002a-80fe-85f1-25d3cb5c2e96', 1, 'transfer.seen', NULL),
	(27, 'a27f6a98-ca65-8d2a-84f4-ecdbc71c8be6', '2022-01-03 05:56:35.014+00', '00000000-002a-8db5-81fa-19d91470da8c', 1, 'transfer.seen', NULL),
	(28, 'eee69193-fe11-8e1d-8853-c92311c5d4df', '2022-01-03 05:56:35.063+00', NULL, NULL, 'transaction.included', '{"id":"2bc58d67-c3b8-4ea2-b3c6-3995167f0f65","chainId":"model","txHash":"0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33","reference":null,"expect":null,"status":"INCLUDED","blockHeight":41,"replacedBy":null,"error":null,"paid":null,"fee":null,"expiresAt":"2022-01-03T06:26:34.967Z","version":2,"createdAt":"2022-01-03T05:56:34.967Z","updatedAt":"2022-01-03T05:56:35.030Z","confirmations":2,"from":null,"nonce":null,"payments":[],"disputed":false}'),
	(29, 'fbcb8ab1-33b7-8ae5-8c0e-60278739809e', '2022-01-03 05:56:35.935+00', '00000000-0029-89bf-855a-c2d1955da63b', 4, 'transfer.confirmed', NULL),
	(30, '942c2088-ec0b-8d83-8109-626150ea7d9b', '2022-01-03 05:56:35.935+00', '00000000-0029-8292-82c0-d7fd5bee223d', 4, 'transfer.confirmed', NULL),
	(31, 'f8872928-26b8-8e3f-8aff-89e513b2c953', '2022-01-03 05:56:35.935+00', '00000000-002a-80fe-85f1-25d3cb5c2e96', 3, 'transfer.confirmed', NULL),
	(32, 'f04de9ff-0766-87ae-80fe-409d7e924a9d', '2022-01-03 05:56:35.935+00', '00000000-002a-8db5-81fa-19d91470da8c', 3, 'transfer.confirmed', NULL),
	(33, '03491e65-2840-8327-8d82-e4e4707f269f', '2022-01-03 05:56:36.023+00', NULL, NULL, 'transaction.confirmed', '{"id":"2bc58d67-c3b8-4ea2-b3c6-3995167f0f65","chainId":"model","txHash":"0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33","reference":null,"expect":null,"status":"CONFIRMED","blockHeight":41,"replacedBy":null,"error":null,"paid":null,"fee":null,"expiresAt":"2022-01-03T06:26:34.967Z","version":3,"createdAt":"2022-01-03T05:56:34.967Z","updatedAt":"2022-01-03T05:56:36.010Z","confirmations":4,"from":"0x7777777777777777777777777777777777777777","nonce":null,"payments":[{"to":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","from":"0x9999999999999999999999999999999999999999","memo":null,"asset":"T","amount":"1.5","rawAmount":"1500000"}],"disputed":false}'),
	(34, '231ddb58-7b50-8e5b-836a-f35e46b35405', '2022-01-03 05:56:36.102+00', '00000000-002d-8f8a-8e6b-ed293e7da9af', 1, 'transfer.seen', NULL),
	(35, '9b74d4fb-9e8a-8121-87e0-346632660e48', '2022-01-03 05:56:36.102+00', '00000000-002d-88ff-893e-9266da77dc72', 1, 'transfer.seen', NULL),
	(36, 'b3f69960-bd9f-8f89-8e1e-c9d8533a3653', '2022-01-03 05:56:37.134+00', '00000000-002d-8f8a-8e6b-ed293e7da9af', 0, 'transfer.reverted', NULL),
	(37, '1202e423-85b5-806f-80d8-80ec8cbe603d', '2022-01-03 05:56:37.134+00', '00000000-002d-88ff-893e-9266da77dc72', 0, 'transfer.reverted', NULL),
	(38, 'c4103cb6-4da9-8a66-8849-4fe18d3d21be', '2022-01-03 05:56:37.236+00', '00000000-002e-8bd1-864a-5cbd5acdd649', 3, 'transfer.confirmed', NULL),
	(39, '3ede1672-5664-85d7-8048-970b53068e33', '2022-01-03 05:56:37.458+00', NULL, NULL, 'sync_run.succeeded', '{"id":"9449c022-70dd-45cd-ba4b-286a99698b7f","targetType":"ADDRESS","targetId":"017e1e82-c9f4-7000-aac6-5447408e2134","purpose":"REQUESTED","automatic":false,"fromBlock":1,"toBlock":46,"status":"SUCCEEDED","failureAttempts":0,"lastRequeueReason":null,"nextAttemptAt":null,"lastError":null,"eventsSeen":2,"eventsChanged":1,"progress":{"done":1,"skipped":0,"waiting":0,"failed":0,"total":1},"createdAt":"2022-01-03T05:56:37.394Z","startedAt":"2022-01-03T05:56:37.406Z","finishedAt":"2022-01-03T05:56:37.451Z"}'),
	(40, '8cb34d01-b530-8363-8956-49328fd55f87', '2022-01-03 05:56:37.524+00', '00000000-0007-843d-816a-33139c7f87c5', 42, 'transfer.confirmed', NULL),
	(41, 'f143217f-9f1d-844d-8da2-136ad6ebf03f', '2022-01-03 05:56:37.591+00', NULL, NULL, 'sync_run.succeeded', '{"id":"9eb48ba4-a186-4d31-b516-b748e43326f5","targetType":"ADDRESS","targetId":"017e1e82-c9f4-7000-aac6-5447408e2134","purpose":"CATCH_UP","automatic":false,"fromBlock":6,"toBlock":46,"status":"SUCCEEDED","failureAttempts":0,"lastRequeueReason":null,"nextAttemptAt":null,"lastError":null,"eventsSeen":2,"eventsChanged":0,"progress":{"done":1,"skipped":0,"waiting":0,"failed":0,"total":1},"createdAt":"2022-01-03T05:56:37.488Z","startedAt":"2022-01-03T05:56:37.529Z","finishedAt":"2022-01-03T05:56:37.583Z"}'),
	(42, '3e779630-c1bf-847f-8a31-c9ac10dd73f5', '2022-01-03 05:56:37.697+00', '00000000-0031-853b-80fb-73b4e9cb173e', 1, 'transfer.seen', NULL),
	(43, '246c8ad4-a1af-817d-81f3-3173f9568f4d', '2022-01-03 05:56:37.727+00', NULL, NULL, 'transaction.confirmed', '{"id":"92242902-3dda-486c-9fe8-3cef9e8504c7","chainId":"model","txHash":"0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4","reference":"withdrawal 1","expect":{"to":"0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5","memo":null,"asset":"T","amount":"0.25","rawAmount":"250000"},"status":"CONFIRMED","blockHeight":49,"replacedBy":null,"error":null,"paid":true,"fee":{"asset":"ETH","amount":"0.000000000000021"},"expiresAt":"2022-01-03T06:26:37.651Z","version":2,"createdAt":"2022-01-03T05:56:37.651Z","updatedAt":"2022-01-03T05:56:37.695Z","confirmations":1,"from":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","nonce":null,"payments":[{"to":"0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5","from":"0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1","memo":null,"asset":"T","amount":"0.25","rawAmount":"250000"}],"disputed":false}'),
	(44, 'd47067d1-2068-8ef1-87df-b7442a8b9c11', '2022-01-03 05:56:37.853+00', '00000000-0031-853b-80fb-73b4e9cb173e', 3, 'transfer.confirmed', NULL),
	(45, 'edd29a93-2e01-8af0-8d82-66c32055f324', '2022-01-03 05:56:38.955+00', NULL, NULL, 'reconciliation.matched', '{"id":"d8bb62e4-5329-4918-b8b9-614509dc5afa","chainId":"model","trigger":"REQUESTED","status":"MATCHED","blockHeight":51,"blockTime":"2023-11-14T22:23:32.000Z","checked":2,"healed":1,"differing":0,"accepted":0,"lastError":null,"createdAt":"2022-01-03T05:56:37.875Z","finishedAt":"2022-01-03T05:56:38.942Z"}'),
	(46, '093ed9b6-09ac-861d-862c-e83489f4d288', '2022-01-03 05:56:39.371+00', NULL, NULL, 'sync_run.succeeded', '{"id":"b1259c71-1f08-4a6a-be11-8a64cda716f6","targetType":"CHAIN","targetId":"model","purpose":"CATCH_UP","automatic":false,"fromBlock":20,"toBlock":51,"status":"SUCCEEDED","failureAttempts":0,"lastRequeueReason":"CONTINUATION","nextAttemptAt":null,"lastError":null,"eventsSeen":0,"eventsChanged":0,"progress":{"done":32,"skipped":0,"waiting":0,"failed":0,"total":32},"createdAt":"2022-01-03T05:56:39.063Z","startedAt":"2022-01-03T05:56:39.112Z","finishedAt":"2022-01-03T05:56:39.338Z"}'),
	(47, '1d8b0eab-2d1b-89a1-84ec-d77df7570737', '2022-01-03 05:56:39.581+00', 'f3627f0c-71da-8a0d-8286-1c090c3387f9', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(48, '1312dabf-2473-86b5-8d54-9521e92235d8', '2022-01-03 05:56:39.828+00', '00000000-03e9-896f-80bb-519055232d88', 2, 'transfer.confirmed', NULL),
	(49, 'fad11807-5748-8aee-8b6d-7e6bbdc2a766', '2022-01-03 05:56:39.828+00', '00000000-03ea-8ff2-8a01-a7ef41c09393', 1, 'transfer.confirmed', NULL),
	(50, '689e1729-691f-8083-8267-b26312572f16', '2022-01-03 05:56:40.135+00', NULL, NULL, 'reconciliation.differs', '{"id":"bc292694-9863-45b7-8397-88afc566b9ea","chainId":"stellar","trigger":"REQUESTED","status":"DIFFERS","blockHeight":1002,"blockTime":"2022-01-03T05:56:39.909Z","checked":2,"healed":0,"differing":1,"accepted":0,"lastError":null,"createdAt":"2022-01-03T05:56:39.864Z","finishedAt":"2022-01-03T05:56:40.127Z"}'),
	(51, '123682de-2fba-8384-864e-e7c123b6cfca', '2022-01-03 05:56:40.302+00', NULL, NULL, 'chain.gap', '{"id":"stellar","provider":"stellar","source":"blocks","finality":1,"quorum":1,"hasMemos":true,"enabled":true,"status":"UP","stalled":false,"headHeight":6000,"scannedHeight":4999,"confirmedHeight":4999,"unread":[],"gaps":[{"fromBlock":1003,"toBlock":4999,"asset":null,"reason":"Provider keeps no ledgers before 5000."}],"lastError":null,"assets":[{"symbol":"XLM","contract":"CDMLFMKMMD7MWZP3FKUBZPVHTUEDLSX4BYGYKH4GCESXYHS3IHQ4EIG4","native":true,"decimals":7,"enabled":true,"fromBlock":0,"checkDecimals":true,"minAmount":null,"large":null,"wrapped":false},{"symbol":"USDC","contract":"CCGYI5IPMB7SA4PFJJ2DZOIAOU4L23CXQT2OWQPUO23RRT4XLSK2ONAX","native":false,"decimals":7,"enabled":true,"fromBlock":0,"checkDecimals":true,"minAmount":null,"large":null,"wrapped":false}],"fromBlock":1003,"toBlock":4999,"asset":null,"reason":"Provider keeps no ledgers before 5000."}'),
	(63, 'fd42c26e-f5ca-8769-8839-db7c0b4872c3', '2022-01-03 05:56:42.194+00', '00000000-0004-8dd1-86f6-1d6de610df17', 4, 'transfer.confirmed', NULL),
	(64, 'f6097f6f-5d36-85db-8236-09097e15eb67', '2022-01-03 05:56:42.194+00', '00000000-0004-8d1a-8d1f-06d143258a8f', 4, 'transfer.confirmed', NULL),
	(52, '7a28c57e-e4c5-80b2-8a33-ddf1337685b3', '2022-01-03 05:56:40.5+00', NULL, NULL, 'sync_run.failed', '{"id":"ba37f96c-28e6-49fc-a302-b82530ed45a5","targetType":"CHAIN","targetId":"stellar","purpose":"REQUESTED","automatic":false,"fromBlock":1003,"toBlock":4999,"status":"FAILED","failureAttempts":0,"lastRequeueReason":null,"nextAttemptAt":null,"lastError":"1997 of the ledgers could not be read, and the others were. Provider keeps no ledgers before 3000.","eventsSeen":0,"eventsChanged":0,"progress":{"done":2000,"skipped":0,"waiting":0,"failed":1997,"total":3997},"createdAt":"2022-01-03T05:56:40.416Z","startedAt":"2022-01-03T05:56:40.429Z","finishedAt":"2022-01-03T05:56:40.477Z"}'),
	(54, 'fc8799f5-b14c-8dbb-8cb5-3877c6e63c54', '2022-01-03 05:56:40.768+00', '00000000-0004-8205-822b-8c06f5f4d3d1', 3, 'transfer.confirmed', NULL),
	(55, '3bdf022b-08aa-8722-8fd6-59584e4c5416', '2022-01-03 05:56:40.768+00', '00000000-0005-8295-886f-ed58ca992ec0', 2, 'transfer.confirmed', NULL),
	(56, '6dccba16-d1b7-896b-8c52-d6ff5449b43c', '2022-01-03 05:56:40.768+00', '00000000-0005-8f9f-8652-983f251a7be9', 2, 'transfer.confirmed', NULL),
	(57, 'cffcc990-e80b-880c-8018-9064cd8560c9', '2022-01-03 05:56:40.841+00', '00000000-0006-8cb0-88df-83b4cf79c846', 1, 'transfer.seen', NULL),
	(53, '1866e271-2d4b-8869-8916-f49e380214af', '2022-01-03 05:56:40.722+00', NULL, NULL, 'transaction.confirmed', '{"id":"da381a19-a8f0-4e93-9b03-2f924d11662a","chainId":"bitcoin","txHash":"c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5","reference":null,"expect":null,"status":"CONFIRMED","blockHeight":5,"replacedBy":null,"error":null,"paid":null,"fee":{"asset":"BTC","amount":"0.00001"},"expiresAt":"2022-01-03T06:26:40.619Z","version":2,"createdAt":"2022-01-03T05:56:40.619Z","updatedAt":"2022-01-03T05:56:40.698Z","confirmations":1,"from":"bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr","nonce":null,"payments":[{"to":"bcrt1qsy0kj864stxjgkx774n4wk3suep6cf0tx3d777","from":"bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr","memo":null,"asset":"BTC","amount":"0.0006","rawAmount":"60000"},{"to":"bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr","from":"bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr","memo":null,"asset":"BTC","amount":"0.00039","rawAmount":"39000"}],"disputed":false}'),
	(58, 'fd8a823e-aea5-8c08-852c-1fe6061c9862', '2022-01-03 05:56:42.115+00', '00000000-0004-8dd1-86f6-1d6de610df17', 4, 'transfer.seen', NULL),
	(59, 'e02dfa12-d1e2-890a-895a-b8a57dde81d4', '2022-01-03 05:56:42.115+00', '00000000-0004-8d1a-8d1f-06d143258a8f', 4, 'transfer.seen', NULL),
	(60, 'a57427ca-14d2-8ec4-8225-de680229e24d', '2022-01-03 05:56:42.115+00', '00000000-0005-811a-8d43-c7fae56ea65f', 3, 'transfer.seen', NULL),
	(61, '79627f80-663d-8f49-87fe-2a15fc3e8f65', '2022-01-03 05:56:42.115+00', '00000000-0007-8090-89f7-83e4eb7a7778', 1, 'transfer.seen', NULL),
	(62, '2151074f-1f15-8f8f-84f6-c62198a4e8ce', '2022-01-03 05:56:42.121+00', NULL, NULL, 'transaction.confirmed', '{"id":"54cbb3e2-0ad2-48e6-9f51-7d5d78059ed5","chainId":"tron","txHash":"bb9c7f7b3d92b502f0e312c557ba285f49542dd8f783090753fc052f22028535","reference":null,"expect":null,"status":"CONFIRMED","blockHeight":5,"replacedBy":null,"error":null,"paid":true,"fee":{"asset":"TRX","amount":"0.345"},"expiresAt":"2022-01-03T06:26:41.965Z","version":2,"createdAt":"2022-01-03T05:56:41.965Z","updatedAt":"2022-01-03T05:56:42.100Z","confirmations":1,"from":"TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi","nonce":null,"payments":[{"to":"TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs","from":"TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi","memo":null,"asset":"USDT","amount":"2","rawAmount":"2000000"}],"disputed":false}'),
	(66, 'b87db55a-cdc7-8b0a-8abb-b4ab1a493f90', '2022-01-03 05:56:42.359+00', NULL, NULL, 'transaction.confirmed', '{"id":"dc63663d-8fdb-4640-8c45-e17fdf1fba9f","chainId":"solana","txHash":"2wyGENVCmvvioHe1NLjGmEK2o8pE267GfCzrrRUHtj6kiB5BWCfwKhTbDi5UsszQBLSBfqUVdSZHgcsYyJpJYby6","reference":null,"expect":null,"status":"CONFIRMED","blockHeight":4,"replacedBy":null,"error":null,"paid":true,"fee":{"asset":"SOL","amount":"0.000005"},"expiresAt":"2022-01-03T06:26:42.287Z","version":2,"createdAt":"2022-01-03T05:56:42.287Z","updatedAt":"2022-01-03T05:56:42.346Z","confirmations":1,"from":"4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV","nonce":null,"payments":[{"to":"ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ","from":"4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV","memo":null,"asset":"SOL","amount":"1","rawAmount":"1000000000"}],"disputed":false}'),
	(67, '28aac110-3f04-870a-8ef1-a44a46a8727c', '2022-01-03 05:56:42.373+00', '00000000-0003-873b-829a-7218d07e86b7', 2, 'transfer.confirmed', NULL),
	(68, '2a97b9a2-2cee-8940-80dd-3d36a23ed351', '2022-01-03 05:56:42.373+00', '00000000-0003-8f0a-81f7-19ca56a7b15c', 2, 'transfer.confirmed', NULL),
	(69, '6741c41f-0bcd-8502-8bd9-94c82d906f16', '2022-01-03 05:56:42.373+00', '00000000-0004-8da4-8d08-02eb1d7c038f', 1, 'transfer.confirmed', NULL),
	(71, 'cc410f79-3a28-8b66-8172-9ea03de764b1', '2022-01-03 05:56:42.448+00', 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(72, '5bfc6ce5-ad34-8adf-8dee-f1abf4806aa9', '2022-01-03 05:56:42.479+00', '977e0675-3e67-821b-8be6-6fb51d0abc6c', 5, 'transfer.confirmed', NULL),
	(73, '023d4153-7771-8717-83cd-4498436d1d94', '2022-01-03 05:56:42.498+00', '977e0675-3e67-821b-8be6-6fb51d0abc6c', 0, 'transfer.reverted', NULL),
	(74, '36cc5971-1e00-83bf-8969-7f7272b2b1f0', '2022-01-03 05:56:42.518+00', 'f2deb5df-eff2-8312-8841-870c4734ad95', 1, 'transfer.seen', '{"blockHeight":100,"blockHash":null}'),
	(75, 'eea5ef70-c1a3-865e-89cd-46fd2cf1c755', '2022-01-03 05:56:42.554+00', 'efb72f4b-6846-8e28-8a6a-61b56b28f7d6', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(76, 'e2329ff0-3983-81e0-85b1-1bf312c17a7b', '2022-01-03 05:56:42.577+00', '96a7b126-884f-8ae2-8bfc-cd66d37a64a9', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(77, '2885faed-34e6-8290-835a-23cc24e88438', '2022-01-03 05:56:42.655+00', '9a870093-6fa9-8a1d-8dc5-f24183788961', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(79, 'a6174182-0d55-8376-819e-b1b89e0b8e1a', '2022-01-03 05:56:43.229+00', '032d9793-97d9-8f0e-8e58-a1eab5dbf316', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(80, '446935a7-acad-8608-8a6d-ca04e4286415', '2022-01-03 05:56:43.229+00', '39b494a4-14fb-84d6-8fad-a1d0005e01b6', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(82, '3b422700-ee30-89d4-8f1a-fed7e5ae3db2', '2022-01-03 05:56:45.548+00', '00000000-0039-865f-845c-fde03b438583', 2, 'transfer.seen', NULL),
	(83, 'f4d12b9d-4c49-8b55-8051-35341b878bf2', '2022-01-03 05:56:45.548+00', '00000000-003a-83df-8b02-44719715b4e0', 1, 'transfer.seen', NULL),
	(65, '99dc6a56-2d36-8d4e-86c6-da691903eb11', '2022-01-03 05:56:42.194+00', '00000000-0005-811a-8d43-c7fae56ea65f', 3, 'transfer.confirmed', NULL),
	(70, '8fbdce7a-e2b6-8ce0-8e77-a80c300fac33', '2022-01-03 05:56:42.43+00', 'f2cb9b9c-e90f-85ff-8691-112d146325c4', 1, 'transfer.seen', '{"blockHeight":100,"blockHash":null}'),
	(78, '267c44b1-57e7-824c-8c47-b2a168b506ec', '2022-01-03 05:56:43.169+00', '4a560fe5-16d8-8c19-8cd0-213fc92ca5a5', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(81, 'eb160bd6-6b18-8a8c-8606-5dfaadd27cc2', '2022-01-03 05:56:45.434+00', '00000000-0036-8c24-86cd-31adf0ad6845', 3, 'transfer.seen', NULL),
	(84, '9bfc829c-c175-8ae1-8a07-b01a1ac7073c', '2022-01-03 05:56:45.551+00', NULL, NULL, 'transaction.included', '{"id":"75529bfb-4ed0-4c7a-bbf5-f347689bc072","chainId":"model","txHash":"0x0135b58848183b48c6d9dee3cbaef4d0c06bc56cbbbee044d6f0b85b2ec610e1","reference":null,"expect":null,"status":"INCLUDED","blockHeight":57,"replacedBy":null,"error":null,"paid":null,"fee":null,"expiresAt":"2022-01-03T06:26:45.479Z","version":2,"createdAt":"2022-01-03T05:56:45.479Z","updatedAt":"2022-01-03T05:56:45.533Z","confirmations":1,"from":null,"nonce":null,"payments":[],"disputed":false}'),
	(85, '4c091937-aac5-8665-846d-dec838ac0114', '2022-01-03 05:56:46.367+00', '00000000-0005-8e9b-85b9-0b2921b0b04a', 54, 'transfer.confirmed', NULL),
	(86, 'cdfd4e5d-5200-8908-8f34-70f565654fb1', '2022-01-03 05:56:48.298+00', '91f5076f-37a9-87c5-84b2-1bf0197a793d', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(87, 'ecae3613-9e5e-8e39-8746-4ee058c146cb', '2022-01-03 05:56:48.298+00', '4a3a8279-248d-89bb-8d38-549e5158a91f', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}'),
	(88, 'e06a3672-a1fe-8383-85fc-a5b6f751f091', '2022-01-03 05:56:48.308+00', '413f6d8d-109f-82dc-877e-2af6dff6b779', 5, 'transfer.confirmed', '{"blockHeight":100,"blockHash":null}');

INSERT INTO public.feed_horizon (singleton, seq, created_at) VALUES
	(true, 23, '2022-01-03 05:56:26.123+00');

INSERT INTO public.follower_leases (id, next_poll_at, lease_epoch, lease_until) VALUES
	('bitcoin', '2022-01-03 05:56:32.50752+00', 21, '2022-01-03 05:57:16.35455+00'),
	('tron', '2022-01-03 05:56:46.187669+00', 129, '2022-01-03 05:57:16.375811+00'),
	('stellar', '2022-01-03 05:56:32.504771+00', 20, '2022-01-03 05:57:16.375086+00'),
	('solana', '2022-01-03 05:56:34.071758+00', 23, '2022-01-03 05:57:16.386419+00'),
	('model', '2022-01-03 05:56:34.071758+00', 22, '2022-01-03 05:57:16.403085+00');

INSERT INTO public.hold_leases (id, lease_epoch, lease_until) VALUES
	('bitcoin', NULL, NULL),
	('stellar', NULL, NULL),
	('solana', NULL, NULL),
	('tron', NULL, NULL),
	('model', NULL, NULL);

INSERT INTO public.lowest_from_blocks (chain_id, from_block) VALUES
	('pushed', 0),
	('stellar', 1001),
	('bitcoin', 3),
	('solana', 2),
	('partner', 0),
	('throttling', 0),
	('model', 1),
	('tron', 2);

INSERT INTO public.migrations (id, "timestamp", name) VALUES
	(1, 1798761600001, 'Ledger1798761600001'),
	(2, 1798761600002, 'Users1798761600002'),
	(3, 1798761600003, 'SyncRuns1798761600003'),
	(4, 1798761600004, 'WatchedTransactions1798761600004'),
	(5, 1798761600005, 'Webhooks1798761600005'),
	(6, 1798761600006, 'StopOlderReleases1798761600006'),
	(7, 1798761600007, 'ChainFamilies1798761600007'),
	(8, 1798761600008, 'UnreadBlocks1798761600008'),
	(9, 1798761600009, 'Reports1798761600009'),
	(10, 1798761600010, 'DecodedBlocks1798761600010'),
	(11, 1798761600011, 'AssetReorgs1798761600011'),
	(12, 1798761600012, 'Verification1798761600012'),
	(13, 1798761600013, 'Withdrawals1798761600013'),
	(14, 1798761600014, 'AddressesByChain1798761600014'),
	(15, 1798761600015, 'ListIndexes1798761600015'),
	(16, 1798761600016, 'DecodedHeaders1798761600016'),
	(17, 1798761600017, 'Balances1798761600017'),
	(18, 1798761600018, 'Reconciliations1798761600018'),
	(19, 1798761600019, 'Access1798761600019'),
	(20, 1798761600020, 'WebhookChores1798761600020'),
	(21, 1798761600021, 'Corrections1798761600021'),
	(22, 1798761600022, 'BoundedLocks1798761600022'),
	(23, 1798761600030, 'MinConfirmations1798761600030'),
	(24, 1798761600031, 'WatchedInputs1798761600031'),
	(25, 1798761600032, 'WatchDeadline1798761600032'),
	(26, 1798761600033, 'Search1798761600033');

INSERT INTO public.pending_announcements (id, chain_id, address_id, asset_id, from_block, after_id, to_block) OVERRIDING SYSTEM VALUE VALUES
	(5, 'pushed', '017e1e82-fddf-7000-abc6-ea93f76a00ac', NULL, 100, '91f5076f-37a9-87c5-84b2-1bf0197a793d', 281474976710655);

INSERT INTO public.pending_rewinds (id, chain_id, from_block, to_block, after_seq, through_seq) OVERRIDING SYSTEM VALUE VALUES
	(2, 'tron', 4, 5, 9, 9);

INSERT INTO public.postings (seq, block_height, block_time, account_id, address_id, asset_id, in_balance, kind, amount, tx_hash, address, block_hash) OVERRIDING SYSTEM VALUE VALUES
	(1, 49, '2023-11-14 22:23:08+00', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, true, 'WRAP', 40000, '0x6c7bf6abc92d1df118c3336752de5ff785e37ae3a05027eb1845ead72325f01f', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b'),
	(2, 49, '2023-11-14 22:23:08+00', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 7, true, 'FEE', -21000, '0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b'),
	(3, 5, '2023-11-14 23:03:20+00', '808c54eb-7e18-49c9-a4da-741f29c59eca', '017e1e82-e00f-7000-9534-3e53d80bb158', 1, true, 'FEE', -1000, 'c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2'),
	(4, 5, '2020-01-01 00:00:15+00', '1a522cc5-8d08-4474-a7e1-964bd40766ac', '017e1e82-e556-7000-9bd8-5f12a9736d8b', 12, true, 'FEE', -345000, 'bb9c7f7b3d92b502f0e312c557ba285f49542dd8f783090753fc052f22028535', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '0000000000000005add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196'),
	(5, 4, '2027-01-02 05:56:42+00', '7c17f153-c246-4cf3-8818-11d0a6b1f52d', '017e1e82-e690-7000-a329-4ae80c075b17', 9, true, 'FEE', -5000, '2wyGENVCmvvioHe1NLjGmEK2o8pE267GfCzrrRUHtj6kiB5BWCfwKhTbDi5UsszQBLSBfqUVdSZHgcsYyJpJYby6', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL);

INSERT INTO public.provider_failures (chain_id, address_id) VALUES
	('partner', '017e1e82-f258-7000-b05e-aab1db87f1ea');

INSERT INTO public.provider_holds (chain_id, held_until) VALUES
	('throttling', '2022-01-03 06:06:45.202607+00');

INSERT INTO public.reconciliation_items (reconciliation_id, seq, address_id, block_height, block_time, from_block, asset_id, is_accepted, differs_since, earliest, reread_from, on_chain, expected, address) VALUES
	('bc292694-9863-45b7-8397-88afc566b9ea', 6, '017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c', 1002, '2022-01-03 05:56:39.909+00', 1001, 5, true, 1002, 1001, NULL, 500, 0, 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H'),
	('edfa9ab5-3a93-4f3a-a3b8-7a7953d9d5d2', 8, '017e1e82-e00f-7000-9534-3e53d80bb158', 6, '2023-11-14 23:13:20+00', 3, 1, false, NULL, NULL, NULL, 46000, NULL, 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr');

INSERT INTO public.reconciliation_schedules (chain_id, since, first_height) VALUES
	('bitcoin', '2022-01-03 05:56:34.379719+00', 2);

INSERT INTO public.reconciliations (id, seq, chain_id, trigger, status, progress, block_height, block_time, checked, healed, differing, accepted, failures, last_error, created_at, finished_at, next_try_at, lease_epoch, lease_until) OVERRIDING SYSTEM VALUE VALUES
	('d8bb62e4-5329-4918-b8b9-614509dc5afa', 1, 'model', 'REQUESTED', 'MATCHED', '{"stage": {"name": "finishing"}, "blocks": [{"hash": "0x2bde646f7e011f7f20ea370696ad29b26168e7dd26f59262f1aa26d70034709d", "height": 51, "timeMs": 1700000612000}], "lastSeq": 2, "assetIds": [2, 7], "revision": 4}', 51, '2023-11-14 22:23:32+00', 2, 1, 0, 0, 0, NULL, '2022-01-03 05:56:37.875+00', '2022-01-03 05:56:38.942+00', '2022-01-03 05:56:38.780898+00', NULL, NULL),
	('edfa9ab5-3a93-4f3a-a3b8-7a7953d9d5d2', 3, 'bitcoin', 'REQUESTED', 'RUNNING', '{"stage": {"name": "comparing", "next": {"name": "opening", "after": null}, "after": [0, 0]}, "blocks": [{"hash": "a56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9", "height": 6, "timeMs": 1700003600000}], "lastSeq": 8, "assetIds": [1], "revision": null}', 6, '2023-11-14 23:13:20+00', 0, 0, 0, 0, 0, NULL, '2022-01-03 05:56:40.818+00', NULL, '2022-01-03 05:56:46.390183+00', NULL, NULL),
	('bc292694-9863-45b7-8397-88afc566b9ea', 2, 'stellar', 'REQUESTED', 'DIFFERS', '{"stage": {"name": "finishing"}, "blocks": [], "lastSeq": 6, "assetIds": [5, 6], "revision": 4}', 1002, '2022-01-03 05:56:39.909+00', 2, 0, 1, 1, 0, NULL, '2022-01-03 05:56:39.864+00', '2022-01-03 05:56:40.127+00', '2022-01-03 05:56:39.863821+00', NULL, NULL);

INSERT INTO public.reported_transfers (tx_hash, address, asset_id, event_index, statements, refusal) VALUES
	('tx-pruned', 'pruned', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 1, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 2, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 3, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 4, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 5, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 6, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 7, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 8, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 9, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 10, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 11, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 12, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 13, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 14, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 15, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 16, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 17, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 18, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 19, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 20, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-pruned', 'pruned', 3, 21, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-erased', 'erased', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('confirmed', 'wallet', 3, 0, '[{"amount": "1500000", "status": "SEEN", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}, {"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('reverted', 'wallet', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": "lost", "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}, {"amount": "1500000", "status": "REVERTED", "sequence": null, "blockHash": "lost", "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('seen', 'wallet', 3, 0, '[{"amount": "1500000", "status": "SEEN", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('dead', 'wallet', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('retried', 'wallet', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('in flight', 'wallet', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-synced', 'synced', 8, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-half-read', 'half-read', 8, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-half-read', 'half-read', 8, 1, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-lowered', 'lowered', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-lowered', 'lowered', 3, 1, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-lowered', 'lowered', 3, 2, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('tx-lowered', 'lowered', 3, 3, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL),
	('backlog', 'wallet', 3, 0, '[{"amount": "1500000", "status": "CONFIRMED", "sequence": null, "blockHash": null, "direction": "INBOUND", "blockHeight": 100, "confirmedByCount": false}]', NULL);

INSERT INTO public.sessions (digest, username, expires_at) VALUES
	('fbcc63799e2ef4cdcd390292ae99d4dcaa2c7111e5314a9197596fe8979412ac', 'reader', '2022-01-03 17:56:34.704763+00');

INSERT INTO public.sync_run_addresses (run_id, seq, address_id, chain_id, status, attempts, next_attempt_at, last_error, failed_before, progressed, next_block, to_block, owed_from, synced_assets, lost_because) VALUES
	('9449c022-70dd-45cd-ba4b-286a99698b7f', 3, '017e1e82-c9f4-7000-aac6-5447408e2134', 'model', 'SYNCED', 0, NULL, NULL, false, true, 47, 46, 1, '{}', NULL),
	('9eb48ba4-a186-4d31-b516-b748e43326f5', 3, '017e1e82-c9f4-7000-aac6-5447408e2134', 'model', 'SYNCED', 0, NULL, NULL, false, true, 47, 46, 6, '{}', NULL),
	('d5009c72-3c2c-476e-8e8c-5a9c21aa1538', 14, '017e1e82-e85c-7001-b112-998d92b7df30', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL),
	('d5009c72-3c2c-476e-8e8c-5a9c21aa1538', 12, '017e1e82-e85b-7000-8f15-88690d002588', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL),
	('d5009c72-3c2c-476e-8e8c-5a9c21aa1538', 13, '017e1e82-e85c-7000-9f1a-4e2aa41311b3', 'partner', 'PENDING', 0, NULL, 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL),
	('28a3bbc3-cc18-47cd-bcdc-f5cf038b7718', 15, '017e1e82-e8f8-7000-afb9-ce622708aaf0', 'partner', 'WAITING', 1, '2022-01-03 06:04:15.359098+00', 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL),
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', 19, '017e1e82-e986-7003-a6eb-1f1fd6bdc2e7', 'partner', 'PENDING', 0, NULL, NULL, false, false, 0, NULL, NULL, '{}', NULL),
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', 16, '017e1e82-e986-7000-821a-07cd46f6d6df', 'partner', 'SYNCED', 0, NULL, NULL, false, true, 0, NULL, NULL, '{8}', NULL),
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', 17, '017e1e82-e986-7001-9585-31b76b9658bc', 'partner', 'WAITING', 1, '2022-01-03 06:06:34.312637+00', 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL),
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', 18, '017e1e82-e986-7002-94df-1c5a413e00ed', 'partner', 'PENDING', 0, NULL, NULL, false, true, 0, NULL, NULL, '{}', NULL),
	('6ec8596c-b86f-45ec-995f-f8d5dccaaca3', 20, '017e1e82-ea9e-7000-8d49-4578a38e94c9', 'throttling', 'PENDING', 0, NULL, NULL, false, false, 0, NULL, NULL, '{}', NULL),
	('4b76e6f6-9380-4533-b5e6-6f3b16182383', 21, '017e1e82-f258-7000-b05e-aab1db87f1ea', 'partner', 'WAITING', 1, '2022-01-03 06:06:34.214892+00', 'Provider returned HTTP 500. It had an error of its own.', true, false, 0, NULL, NULL, '{}', NULL);

INSERT INTO public.sync_run_cursors (run_id, digest) VALUES
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', '\x483e6a28d716770ebe2c6cd392664ca8476781f4a261eb715e2de237271fa57d');

INSERT INTO public.sync_runs (id, seq, target_type, target_id, automatic, status, failure_attempts, progressed, last_requeue_reason, next_attempt_at, backoffs, last_error, events_seen, events_changed, requested_from, requested_own, pass_memory, blocks_left, blocks_done, blocks_lost, final_progress, created_at, started_at, finished_at, lease_epoch, lease_until, purpose, from_block, to_block, lost_because, requests) OVERRIDING SYSTEM VALUE VALUES
	('b1259c71-1f08-4a6a-be11-8a64cda716f6', 3, 'CHAIN', 'model', false, 'SUCCEEDED', 0, true, 'CONTINUATION', '2022-01-03 05:56:39.247216+00', '{}', NULL, 0, 0, NULL, false, NULL, '{}', 32, 0, '{"done" : 32, "skipped" : 0, "waiting" : 0, "failed" : 0, "total" : 32}', '2022-01-03 05:56:39.063797+00', '2022-01-03 05:56:39.112864+00', '2022-01-03 05:56:39.338917+00', NULL, NULL, 'CATCH_UP', 20, 51, NULL, 2),
	('9449c022-70dd-45cd-ba4b-286a99698b7f', 1, 'ADDRESS', '017e1e82-c9f4-7000-aac6-5447408e2134', false, 'SUCCEEDED', 0, true, NULL, '2022-01-03 05:56:37.394423+00', '{}', NULL, 2, 1, NULL, false, NULL, '{}', 0, 0, '{"done" : 1, "skipped" : 0, "waiting" : 0, "failed" : 0, "total" : 1}', '2022-01-03 05:56:37.394423+00', '2022-01-03 05:56:37.406401+00', '2022-01-03 05:56:37.451799+00', NULL, NULL, 'REQUESTED', 1, 46, NULL, 1),
	('d5009c72-3c2c-476e-8e8c-5a9c21aa1538', 6, 'ACCOUNT', '12ad9616-65c5-4d56-97a7-b5142f1745ac', false, 'QUEUED', 1, false, 'FAILURE', '2022-01-03 06:06:32.229558+00', '{"partner": 1641189992229.5579}', 'Provider unavailable: 3 addresses in a row failed, the last with: Provider returned HTTP 500. It had an error of its own.', 0, 0, NULL, false, '{"chains": {"partner": {"streak": [], "failedInOutage": [12, 13, 14]}}, "alwaysAskCanaries": false}', '{}', 0, 0, NULL, '2022-01-03 05:56:42.740668+00', '2022-01-03 05:56:42.751714+00', NULL, NULL, NULL, 'REQUESTED', NULL, NULL, NULL, 1),
	('9eb48ba4-a186-4d31-b516-b748e43326f5', 2, 'ADDRESS', '017e1e82-c9f4-7000-aac6-5447408e2134', false, 'SUCCEEDED', 0, true, NULL, '2022-01-03 05:56:37.488377+00', '{}', NULL, 2, 0, NULL, false, NULL, '{}', 0, 0, '{"done" : 1, "skipped" : 0, "waiting" : 0, "failed" : 0, "total" : 1}', '2022-01-03 05:56:37.488377+00', '2022-01-03 05:56:37.529868+00', '2022-01-03 05:56:37.58399+00', NULL, NULL, 'CATCH_UP', 6, 46, NULL, 1),
	('290fb084-a017-49de-ab87-a90f2e12fae8', 11, 'CHAIN', 'model', false, 'RUNNING', 0, true, NULL, '2022-01-03 05:56:46.285578+00', '{}', NULL, 2, 2, NULL, false, NULL, '{[25,41)}', 24, 0, NULL, '2022-01-03 05:56:46.285578+00', '2022-01-03 05:56:46.29396+00', NULL, 131, '2022-01-03 05:57:16.385898+00', 'REQUESTED', 1, 40, NULL, 1),
	('ba37f96c-28e6-49fc-a302-b82530ed45a5', 5, 'CHAIN', 'stellar', false, 'FAILED', 0, true, NULL, '2022-01-03 05:56:40.416499+00', '{}', '1997 of the ledgers could not be read, and the others were. Provider keeps no ledgers before 3000.', 0, 0, NULL, false, NULL, '{}', 2000, 1997, '{"done" : 2000, "skipped" : 0, "waiting" : 0, "failed" : 1997, "total" : 3997}', '2022-01-03 05:56:40.416499+00', '2022-01-03 05:56:40.429226+00', '2022-01-03 05:56:40.477599+00', NULL, NULL, 'REQUESTED', 1003, 4999, 'Provider keeps no ledgers before 3000.', 1),
	('3d86fb1e-766f-4945-a999-4ab7b925a1b8', 8, 'ACCOUNT', 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', false, 'RUNNING', 0, true, NULL, '2022-01-03 05:56:43.036068+00', '{}', NULL, 3, 3, NULL, false, '{"chains": {"partner": {"streak": [], "failedInOutage": []}}, "alwaysAskCanaries": false}', '{}', 0, 0, NULL, '2022-01-03 05:56:43.036068+00', '2022-01-03 05:56:43.051225+00', NULL, 96, '2022-01-03 05:57:13.194363+00', 'REQUESTED', NULL, NULL, NULL, 1),
	('28a3bbc3-cc18-47cd-bcdc-f5cf038b7718', 7, 'ACCOUNT', 'dfb8e21b-05c6-4738-afeb-0a23881b4041', false, 'QUEUED', 0, false, 'ADDRESS_RETRY', '2022-01-03 06:04:15.359098+00', '{}', '1 address waits to be retried: Provider returned HTTP 500. It had an error of its own.', 0, 0, NULL, false, '{"chains": {"partner": {"streak": [{"seq": 15, "attempts": 0, "isRepeat": false}], "failedInOutage": []}}, "alwaysAskCanaries": false}', '{}', 0, 0, NULL, '2022-01-03 05:56:42.891563+00', '2022-01-03 05:56:42.904826+00', NULL, NULL, NULL, 'REQUESTED', NULL, NULL, NULL, 1),
	('4b76e6f6-9380-4533-b5e6-6f3b16182383', 10, 'ADDRESS', '017e1e82-f258-7000-b05e-aab1db87f1ea', false, 'QUEUED', 0, false, 'ADDRESS_RETRY', '2022-01-03 06:06:34.214892+00', '{}', '1 address waits to be retried: Provider returned HTTP 500. It had an error of its own.', 0, 0, NULL, false, '{"chains": {"partner": {"streak": [{"seq": 21, "attempts": 0, "isRepeat": false}], "failedInOutage": []}}, "alwaysAskCanaries": false}', '{}', 0, 0, NULL, '2022-01-03 05:56:45.282917+00', '2022-01-03 05:56:45.291054+00', NULL, NULL, NULL, 'REQUESTED', NULL, NULL, NULL, 1),
	('6ec8596c-b86f-45ec-995f-f8d5dccaaca3', 9, 'ADDRESS', '017e1e82-ea9e-7000-8d49-4578a38e94c9', true, 'QUEUED', 1, false, 'FAILURE', '2022-01-03 06:06:45.208247+00', '{"throttling": 1641190005208.247}', 'Provider returned HTTP 429. It is throttling requests.', 0, 0, NULL, false, NULL, '{}', 0, 0, NULL, '2022-01-03 05:56:45.180922+00', '2022-01-03 05:56:45.184754+00', NULL, NULL, NULL, 'SCHEDULED', NULL, NULL, NULL, 1);

INSERT INTO public.transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, first_seen_at, confirmed_at, reverted_at, counterparty_account_id, replaces, amount, tx_hash, address, block_hash, counterparty, memo, memo_type, reported_confirmations, verified_by, read_by, below_minimum, needs_trace, initiator_account_id, initiator, revert_reason, hold, held_at, next_check_at, min_confirmations) VALUES
	('db24c3e2-07f1-861f-858f-154a3ebdac9f', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:25.549+00', '2022-01-03 05:56:25.549+00', '2022-01-03 05:56:25.549+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('ce79a354-772d-8306-8762-72a63c663d44', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 1, 100, '2022-01-03 05:56:25.566+00', '2022-01-03 05:56:25.566+00', '2022-01-03 05:56:25.566+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('ee74e535-dcb9-8aa0-8bd7-9d2c569eea38', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 2, 100, '2022-01-03 05:56:25.59+00', '2022-01-03 05:56:25.59+00', '2022-01-03 05:56:25.59+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('204103de-484b-82e6-8098-39ab5948eea9', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 3, 100, '2022-01-03 05:56:25.616+00', '2022-01-03 05:56:25.616+00', '2022-01-03 05:56:25.616+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('d3ca8005-f871-81b7-8b9b-258dd4badf6b', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 4, 100, '2022-01-03 05:56:25.649+00', '2022-01-03 05:56:25.649+00', '2022-01-03 05:56:25.649+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('eb445e25-c9a4-8114-8ee9-9827822906c7', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 5, 100, '2022-01-03 05:56:25.67+00', '2022-01-03 05:56:25.67+00', '2022-01-03 05:56:25.67+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('1b758d9b-dafa-8768-8757-46a21398b665', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 6, 100, '2022-01-03 05:56:25.689+00', '2022-01-03 05:56:25.689+00', '2022-01-03 05:56:25.689+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('f4988b08-c1b9-8f3d-86f6-bcc3f3a134a9', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 7, 100, '2022-01-03 05:56:25.717+00', '2022-01-03 05:56:25.717+00', '2022-01-03 05:56:25.717+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('2fc3439b-1a12-8669-8a90-f6b7b8664795', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 8, 100, '2022-01-03 05:56:25.738+00', '2022-01-03 05:56:25.738+00', '2022-01-03 05:56:25.738+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('b3c996cc-ff93-828c-801d-163f060efc8f', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 9, 100, '2022-01-03 05:56:25.757+00', '2022-01-03 05:56:25.757+00', '2022-01-03 05:56:25.757+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('c3bd87df-f15f-860e-8f50-17dec7a74dde', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 10, 100, '2022-01-03 05:56:25.772+00', '2022-01-03 05:56:25.772+00', '2022-01-03 05:56:25.772+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('aa00a45d-51fc-8385-88cc-7f221aaf49dd', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 11, 100, '2022-01-03 05:56:25.787+00', '2022-01-03 05:56:25.787+00', '2022-01-03 05:56:25.787+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('e923965d-d823-8426-8c4e-2bfe38bf7958', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 12, 100, '2022-01-03 05:56:25.816+00', '2022-01-03 05:56:25.816+00', '2022-01-03 05:56:25.816+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('b11d7463-0567-8c60-8b4f-6134d40cd24d', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 13, 100, '2022-01-03 05:56:25.831+00', '2022-01-03 05:56:25.831+00', '2022-01-03 05:56:25.831+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('cae2643d-a106-82e8-878a-7ae9be1b6761', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 14, 100, '2022-01-03 05:56:25.857+00', '2022-01-03 05:56:25.857+00', '2022-01-03 05:56:25.857+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('a4275e80-4469-88e6-8464-5b8af81320f3', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 15, 100, '2022-01-03 05:56:25.872+00', '2022-01-03 05:56:25.872+00', '2022-01-03 05:56:25.872+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('5bfe873e-fb88-8cf8-84de-95512f4e86e4', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 16, 100, '2022-01-03 05:56:25.883+00', '2022-01-03 05:56:25.883+00', '2022-01-03 05:56:25.883+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('49733518-7f1a-8f52-8ab9-10a6fe3f2fc3', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 17, 100, '2022-01-03 05:56:25.914+00', '2022-01-03 05:56:25.914+00', '2022-01-03 05:56:25.914+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('71354cb3-4cc6-80ab-874a-1d6b19c5abce', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 18, 100, '2022-01-03 05:56:25.932+00', '2022-01-03 05:56:25.932+00', '2022-01-03 05:56:25.932+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('4684ef10-151c-837f-8e87-2b42e3935433', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 19, 100, '2022-01-03 05:56:25.953+00', '2022-01-03 05:56:25.953+00', '2022-01-03 05:56:25.953+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('272989ad-1036-874b-8a01-37265f653302', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 20, 100, '2022-01-03 05:56:26.048+00', '2022-01-03 05:56:26.048+00', '2022-01-03 05:56:26.048+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('c257a9f4-403a-8257-8c79-67a8ceddf4cd', 'f5073dfb-8ef9-49d3-aaf8-0293ed87ba5a', '017e1e82-a541-7000-af7a-63c857e6e901', 3, 'CONFIRMED', 'INBOUND', false, 21, 100, '2022-01-03 05:56:26.114+00', '2022-01-03 05:56:26.114+00', '2022-01-03 05:56:26.114+00', NULL, NULL, NULL, 1500000, 'tx-pruned', 'pruned', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0029-89bf-855a-c2d1955da63b', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'INBOUND', false, 0, 41, '2023-11-14 22:21:32+00', '2022-01-03 05:56:34.996+00', '2022-01-03 05:56:35.883+00', NULL, NULL, NULL, 1500000, '0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-0029-8292-82c0-d7fd5bee223d', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 7, 'CONFIRMED', 'INBOUND', false, 0, 41, '2023-11-14 22:21:32+00', '2022-01-03 05:56:34.996+00', '2022-01-03 05:56:35.883+00', NULL, 'a388156a-6567-49bf-8584-ff9327ef3360', NULL, 1180591620717411303425, '0xc85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', NULL, NULL, NULL, 1, 27422687, false, true, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-002a-80fe-85f1-25d3cb5c2e96', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'OUTBOUND', false, 0, 42, '2023-11-14 22:21:44+00', '2022-01-03 05:56:34.996+00', '2022-01-03 05:56:35.883+00', NULL, 'a388156a-6567-49bf-8584-ff9327ef3360', NULL, 1000000, '0xb1c6f72372084a1153bfa1bf1be8e728ac0018c0ae067c0c4f3f798b1d5a0927', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-002a-8db5-81fa-19d91470da8c', 'a388156a-6567-49bf-8584-ff9327ef3360', '017e1e82-c9f4-7000-aac6-5447408e2134', 2, 'CONFIRMED', 'INBOUND', false, 0, 42, '2023-11-14 22:21:44+00', '2022-01-03 05:56:34.996+00', '2022-01-03 05:56:35.883+00', NULL, 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', NULL, 1000000, '0xb1c6f72372084a1153bfa1bf1be8e728ac0018c0ae067c0c4f3f798b1d5a0927', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '0x08d9ca04b1da2e3f32e14ae998015a3f202883791e68b2865d665cf3c89d9457', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-002d-8f8a-8e6b-ed293e7da9af', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'REVERTED', 'INBOUND', false, 0, 45, '2023-11-14 22:22:20+00', '2022-01-03 05:56:36.088+00', NULL, '2022-01-03 05:56:37.114+00', NULL, NULL, 2000000, '0x6f0b4ad028a8b9ba96811665fbd0bedf8ce86a7d5ea12620a3819c05b9446bd6', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x6ea4e99909c3e9bc86647037e8ff33bbf5b59c77eaaa31fa7ba649f1c0604c45', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, NULL, 27422687, false, false, NULL, NULL, 'REORG', NULL, NULL, NULL, NULL),
	('00000000-002d-88ff-893e-9266da77dc72', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'REVERTED', 'INBOUND', false, 0, 45, '2023-11-14 22:22:20+00', '2022-01-03 05:56:36.088+00', NULL, '2022-01-03 05:56:37.114+00', NULL, NULL, 666, '0x984636b28ec469faf25d90bee8bc9d131c6b00a5ff7cce2761ffb4f41b27eb6a', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x6ea4e99909c3e9bc86647037e8ff33bbf5b59c77eaaa31fa7ba649f1c0604c45', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, NULL, 27422687, false, false, NULL, NULL, 'REORG', NULL, NULL, NULL, NULL),
	('00000000-002e-8bd1-864a-5cbd5acdd649', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'INBOUND', false, 0, 46, '2023-11-14 22:22:32+00', '2022-01-03 05:56:37.221+00', '2022-01-03 05:56:37.221+00', NULL, NULL, '00000000-002d-8f8a-8e6b-ed293e7da9af', 2000000, '0x6f0b4ad028a8b9ba96811665fbd0bedf8ce86a7d5ea12620a3819c05b9446bd6', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xd0df961c067d1a4a68407b6a44a8bf2d6be7e0fb7a8c90b61dd0e83544e20f14', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-0007-843d-816a-33139c7f87c5', 'a388156a-6567-49bf-8584-ff9327ef3360', '017e1e82-c9f4-7000-aac6-5447408e2134', 2, 'CONFIRMED', 'INBOUND', false, 0, 7, '2023-11-14 22:14:44+00', '2022-01-03 05:56:37.438+00', '2022-01-03 05:56:37.438+00', NULL, NULL, NULL, 7, '0x92afb464e471ed6b58c1fbe0ae16853d1b05f325c125d8cc0451b607fbe1e21b', '0xc3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3', '0x40572d2357d261b7add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-03e9-896f-80bb-519055232d88', 'c0063984-6001-4615-bf74-cfa152f85d45', '017e1e82-dc6d-7000-9eb3-d0cfbcb9d03c', 6, 'CONFIRMED', 'INBOUND', false, 0, 1001, '2023-11-14 23:36:45+00', '2022-01-03 05:56:39.802+00', '2022-01-03 05:56:39.802+00', NULL, NULL, NULL, 10, 'ea518d598ef4ea6699900e3583b7d3170c72ceeffe974d34ec4d27fbb240fe48', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', NULL, 'GABAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEJXA', NULL, NULL, NULL, 1, 103759575, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-03ea-8ff2-8a01-a7ef41c09393', '0336b00c-c152-4eb4-b75d-ab9709e4c940', '017e1e82-dc8e-7000-83f3-868db896d810', 6, 'CONFIRMED', 'INBOUND', false, 0, 1002, '2023-11-14 23:36:50+00', '2022-01-03 05:56:39.802+00', '2022-01-03 05:56:39.802+00', NULL, NULL, NULL, 20, 'a5a2b7d665133a1245b7501c295855bb6c77cbf36992c1f67b64213646fbce0a', 'GAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQDZ7H', NULL, 'GABAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEJXA', 'customer 7', 'text', NULL, 1, 103759575, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0031-8214-8853-fac4cdaf545f', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'INBOUND', false, 0, 49, '2023-11-14 22:23:08+00', '2022-01-03 05:56:37.677+00', '2022-01-03 05:56:37.819+00', NULL, NULL, NULL, 2, '0xd99bf71c4c43ff70b12da79b15e57a33390b1f8d8b47080433bbf1869a343e6d', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, true, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-0031-853b-80fb-73b4e9cb173e', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'OUTBOUND', false, 0, 49, '2023-11-14 22:23:08+00', '2022-01-03 05:56:37.677+00', '2022-01-03 05:56:37.819+00', NULL, NULL, NULL, 250000, '0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', '0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5', NULL, NULL, NULL, 1, 27422687, false, false, 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', NULL, NULL, NULL, NULL, NULL),
	('f3627f0c-71da-8a0d-8286-1c090c3387f9', 'df4de8e1-84b2-4f01-92f1-55d439e36206', '017e1e82-dbe6-7000-ac2b-1013f8ec2ba7', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:39.544+00', '2022-01-03 05:56:39.544+00', '2022-01-03 05:56:39.544+00', NULL, NULL, NULL, 1500000, 'tx-erased', 'erased', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('f2cb9b9c-e90f-85ff-8691-112d146325c4', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.411+00', '2022-01-03 05:56:42.411+00', '2022-01-03 05:56:42.435+00', NULL, NULL, NULL, 1500000, 'confirmed', 'wallet', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('4a560fe5-16d8-8c19-8cd0-213fc92ca5a5', 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', '017e1e82-e986-7000-821a-07cd46f6d6df', 8, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:43.108+00', '2022-01-03 05:56:43.108+00', '2022-01-03 05:56:43.108+00', NULL, NULL, NULL, 1500000, 'tx-synced', 'synced', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0003-801c-898b-91ee2acc7073', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'CONFIRMED', 'INBOUND', true, 0, 3, '2023-11-14 22:13:56+00', '2022-01-03 05:56:46.346+00', '2022-01-03 05:56:46.346+00', NULL, NULL, NULL, 3, '0x8c073ef3484f708d841189a55b06bfaf2e3f5dca60f632c480f3409c244be60c', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x567744ae5cd2f67aa5ed24d01eb161c743c9bd6c62df2d07bbf70ea67de45aab', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-0005-8e9b-85b9-0b2921b0b04a', '017e1e82-f640-7000-9dbf-8708353c6303', '017e1e82-f640-7001-a779-31f545ce9759', 2, 'CONFIRMED', 'INBOUND', false, 0, 5, '2023-11-14 22:14:20+00', '2022-01-03 05:56:46.346+00', '2022-01-03 05:56:46.346+00', NULL, NULL, NULL, 5, '0x1f0887801b76b9223b3c73a60205b647f2652bb64d2d37630c30b4f39f907bc7', '0xb2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2', '0x159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, NULL, NULL),
	('00000000-0004-8205-822b-8c06f5f4d3d1', '808c54eb-7e18-49c9-a4da-741f29c59eca', '017e1e82-e00f-7000-9534-3e53d80bb158', 1, 'CONFIRMED', 'INBOUND', false, 0, 4, '2023-11-14 22:53:20+00', '2022-01-03 05:56:40.73+00', '2022-01-03 05:56:40.73+00', NULL, NULL, NULL, 100000, 'b78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', '8e6bc5aa44a341cc424ae831f6e30b01e822e7759651bbb8e8b1036e709766c2', 'bcrt1q3t9y7dnhf7p2vlzs0juujenefqhze3m86e87ew', NULL, NULL, NULL, 1, 170469849, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0005-8295-886f-ed58ca992ec0', '808c54eb-7e18-49c9-a4da-741f29c59eca', '017e1e82-e00f-7000-9534-3e53d80bb158', 1, 'CONFIRMED', 'OUTBOUND', false, 1000000, 5, '2023-11-14 23:03:20+00', '2022-01-03 05:56:40.73+00', '2022-01-03 05:56:40.73+00', NULL, NULL, NULL, 60000, 'c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', 'bcrt1qsy0kj864stxjgkx774n4wk3suep6cf0tx3d777', NULL, NULL, NULL, 1, 170469849, false, false, '808c54eb-7e18-49c9-a4da-741f29c59eca', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', NULL, NULL, NULL, NULL, NULL),
	('00000000-0005-8f9f-8652-983f251a7be9', '808c54eb-7e18-49c9-a4da-741f29c59eca', '017e1e82-e00f-7000-9534-3e53d80bb158', 1, 'CONFIRMED', 'SELF', false, 1, 5, '2023-11-14 23:03:20+00', '2022-01-03 05:56:40.73+00', '2022-01-03 05:56:40.73+00', NULL, '808c54eb-7e18-49c9-a4da-741f29c59eca', NULL, 39000, 'c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', NULL, NULL, NULL, 1, 170469849, false, false, '808c54eb-7e18-49c9-a4da-741f29c59eca', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', NULL, NULL, NULL, NULL, NULL),
	('00000000-0006-8cb0-88df-83b4cf79c846', '808c54eb-7e18-49c9-a4da-741f29c59eca', '017e1e82-e00f-7000-9534-3e53d80bb158', 1, 'SEEN', 'INBOUND', false, 0, 6, '2023-11-14 23:13:20+00', '2022-01-03 05:56:40.818+00', NULL, NULL, NULL, NULL, 7000, 'a245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', 'a56e2a48b9d79b3b1e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', 'bcrt1q3t9y7dnhf7p2vlzs0juujenefqhze3m86e87ew', NULL, NULL, NULL, NULL, 170469849, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0007-8090-89f7-83e4eb7a7778', '1a522cc5-8d08-4474-a7e1-964bd40766ac', '017e1e82-e556-7000-9bd8-5f12a9736d8b', 13, 'SEEN', 'INBOUND', false, 0, 7, '2020-01-01 00:00:21+00', '2022-01-03 05:56:42.08+00', NULL, NULL, NULL, NULL, 1000000, '984636b28ec469faf25d90bee8bc9d131c6b00a5ff7cce2761ffb4f41b27eb6a', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '0000000000000007bf0c128d0c0cb8579c44ded0a0b856e38e035d4f1104b7b9', 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, NULL, 208616522, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0004-8dd1-86f6-1d6de610df17', '1a522cc5-8d08-4474-a7e1-964bd40766ac', '017e1e82-e556-7000-9bd8-5f12a9736d8b', 12, 'CONFIRMED', 'INBOUND', false, 0, 4, '2020-01-01 00:00:12+00', '2022-01-03 05:56:42.08+00', '2022-01-03 05:56:42.138+00', NULL, NULL, NULL, 9000000, '03645ecb208448a16bc31d26347c2f8065ed1f53f15689e3b551cd871b6c5fcd', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '00000000000000041e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, 1, 208616522, false, false, NULL, 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, NULL, NULL),
	('00000000-0004-8d1a-8d1f-06d143258a8f', '1a522cc5-8d08-4474-a7e1-964bd40766ac', '017e1e82-e556-7000-9bd8-5f12a9736d8b', 13, 'CONFIRMED', 'INBOUND', false, 0, 4, '2020-01-01 00:00:12+00', '2022-01-03 05:56:42.08+00', '2022-01-03 05:56:42.138+00', NULL, NULL, NULL, 5000000, 'b78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '00000000000000041e69ce262b5725591f340c427b75c8203fb9da5969bdb4e9', 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, 1, 208616522, false, false, NULL, 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, NULL, NULL),
	('00000000-0005-811a-8d43-c7fae56ea65f', '1a522cc5-8d08-4474-a7e1-964bd40766ac', '017e1e82-e556-7000-9bd8-5f12a9736d8b', 13, 'CONFIRMED', 'OUTBOUND', false, 0, 5, '2020-01-01 00:00:15+00', '2022-01-03 05:56:42.08+00', '2022-01-03 05:56:42.138+00', NULL, NULL, NULL, 2000000, 'bb9c7f7b3d92b502f0e312c557ba285f49542dd8f783090753fc052f22028535', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', '0000000000000005add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196', 'TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs', NULL, NULL, NULL, 1, 208616522, false, false, '1a522cc5-8d08-4474-a7e1-964bd40766ac', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', NULL, NULL, NULL, NULL, NULL),
	('00000000-0003-873b-829a-7218d07e86b7', '7c17f153-c246-4cf3-8818-11d0a6b1f52d', '017e1e82-e690-7000-a329-4ae80c075b17', 9, 'CONFIRMED', 'INBOUND', false, 0, 3, '2027-01-02 05:56:42+00', '2022-01-03 05:56:42.354+00', '2022-01-03 05:56:42.354+00', NULL, NULL, NULL, 2000000000, '24Ukraactx2UKoPpfBjj5VXtkx3w5Bck13AomnZBfPgkEPievr9zD54cTkRsBXvheNv6zc8QyqidXuFfiSVduPZA', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL, NULL, NULL, NULL, NULL, 1, 7057902, false, false, NULL, 'ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ', NULL, NULL, NULL, NULL, NULL),
	('00000000-0003-8f0a-81f7-19ca56a7b15c', '7c17f153-c246-4cf3-8818-11d0a6b1f52d', '017e1e82-e690-7000-a329-4ae80c075b17', 10, 'CONFIRMED', 'INBOUND', false, 0, 3, '2027-01-02 05:56:42+00', '2022-01-03 05:56:42.354+00', '2022-01-03 05:56:42.354+00', NULL, NULL, NULL, 3000000, '24Ukraactx2UKoPpfBjj5VXtkx3w5Bck13AomnZBfPgkEPievr9zD54cTkRsBXvheNv6zc8QyqidXuFfiSVduPZA', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL, 'ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ', NULL, NULL, NULL, 1, 7057902, false, false, NULL, 'ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ', NULL, NULL, NULL, NULL, NULL),
	('00000000-0004-8da4-8d08-02eb1d7c038f', '7c17f153-c246-4cf3-8818-11d0a6b1f52d', '017e1e82-e690-7000-a329-4ae80c075b17', 9, 'CONFIRMED', 'OUTBOUND', false, 0, 4, '2027-01-02 05:56:42+00', '2022-01-03 05:56:42.354+00', '2022-01-03 05:56:42.354+00', NULL, NULL, NULL, 1000000000, '2wyGENVCmvvioHe1NLjGmEK2o8pE267GfCzrrRUHtj6kiB5BWCfwKhTbDi5UsszQBLSBfqUVdSZHgcsYyJpJYby6', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL, 'ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ', NULL, NULL, NULL, 1, 7057902, false, false, '7c17f153-c246-4cf3-8818-11d0a6b1f52d', '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL, NULL, NULL, NULL, NULL),
	('f2deb5df-eff2-8312-8841-870c4734ad95', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'SEEN', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.503+00', '2022-01-03 05:56:42.503+00', NULL, NULL, NULL, NULL, 1500000, 'seen', 'wallet', NULL, NULL, NULL, NULL, 1, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('efb72f4b-6846-8e28-8a6a-61b56b28f7d6', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.55+00', '2022-01-03 05:56:42.55+00', '2022-01-03 05:56:42.55+00', NULL, NULL, NULL, 1500000, 'dead', 'wallet', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('032d9793-97d9-8f0e-8e58-a1eab5dbf316', 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', '017e1e82-e986-7002-94df-1c5a413e00ed', 8, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:43.194+00', '2022-01-03 05:56:43.194+00', '2022-01-03 05:56:43.194+00', NULL, NULL, NULL, 1500000, 'tx-half-read', 'half-read', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('39b494a4-14fb-84d6-8fad-a1d0005e01b6', 'ead4b697-2b2f-4a93-a07a-9338a13f6a33', '017e1e82-e986-7002-94df-1c5a413e00ed', 8, 'CONFIRMED', 'INBOUND', false, 1, 100, '2022-01-03 05:56:43.194+00', '2022-01-03 05:56:43.194+00', '2022-01-03 05:56:43.194+00', NULL, NULL, NULL, 1500000, 'tx-half-read', 'half-read', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('977e0675-3e67-821b-8be6-6fb51d0abc6c', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'REVERTED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.453+00', '2022-01-03 05:56:42.453+00', '2022-01-03 05:56:42.453+00', '2022-01-03 05:56:42.485+00', NULL, NULL, 1500000, 'reverted', 'wallet', 'lost', NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, 'REPORTED', NULL, NULL, NULL, NULL),
	('96a7b126-884f-8ae2-8bfc-cd66d37a64a9', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.559+00', '2022-01-03 05:56:42.559+00', '2022-01-03 05:56:42.559+00', NULL, NULL, NULL, 1500000, 'retried', 'wallet', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('9a870093-6fa9-8a1d-8dc5-f24183788961', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:42.648+00', '2022-01-03 05:56:42.648+00', '2022-01-03 05:56:42.648+00', NULL, NULL, NULL, 1500000, 'in flight', 'wallet', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0039-865f-845c-fde03b438583', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'SEEN', 'INBOUND', false, 0, 57, '2023-11-14 22:24:44+00', '2022-01-03 05:56:45.526+00', NULL, NULL, NULL, NULL, 3000000, '0x0135b58848183b48c6d9dee3cbaef4d0c06bc56cbbbee044d6f0b85b2ec610e1', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x7bb3cd2a672398c1196afa06e17f3bd06e1535ddf865e1cc5df6de4fdd30de22', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, NULL, 27422687, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-003a-83df-8b02-44719715b4e0', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'SEEN', 'INBOUND', false, 0, 58, '2023-11-14 22:24:56+00', '2022-01-03 05:56:45.526+00', NULL, NULL, NULL, NULL, 777, '0x7fc492ba8291635c1e7307492fb26947369b16589a3abb7de4722ef4ac8ccf93', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0x16640d1e90a1035155c54a792aa2d72a36e6904c1cae49ea1883d2bf27ba0a69', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, NULL, 27422687, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('00000000-0036-8c24-86cd-31adf0ad6845', 'c5da8fee-be7f-4940-a598-e67e6fe12d5e', '017e1e82-c99d-7000-9ff6-71b7b2871033', 2, 'SEEN', 'INBOUND', false, 0, 54, '2023-11-14 22:24:08+00', '2022-01-03 05:56:45.419+00', NULL, NULL, NULL, NULL, 5000000000, '0x385b0700c39ed900dca5299e0b0dc1d236b688e24c46b9444daed5b2cf177197', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', '0xd54ea61cae7001b7f5ee67c9c8d65b84e0b1d91c1780404b2fe1330e4500bcf9', '0x9999999999999999999999999999999999999999', NULL, NULL, NULL, 1, 27422687, false, false, NULL, '0x7777777777777777777777777777777777777777', NULL, 'AWAITING_CONFIRMATIONS', '2022-01-03 05:56:45.41896+00', '2022-01-03 05:56:46.347673+00', NULL),
	('c74ce447-79c1-8fe6-8b1e-3b90a4605ad9', '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', '017e1e82-fddf-7000-abc6-ea93f76a00ac', 3, 'CONFIRMED', 'INBOUND', true, 1, 100, '2022-01-03 05:56:48.255+00', '2022-01-03 05:56:48.255+00', '2022-01-03 05:56:48.255+00', NULL, NULL, NULL, 1500000, 'tx-lowered', 'lowered', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('b4d6097b-8ecc-8eda-8b25-5bb5fb1960a6', '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', '017e1e82-fddf-7000-abc6-ea93f76a00ac', 3, 'CONFIRMED', 'INBOUND', true, 2, 100, '2022-01-03 05:56:48.267+00', '2022-01-03 05:56:48.267+00', '2022-01-03 05:56:48.267+00', NULL, NULL, NULL, 1500000, 'tx-lowered', 'lowered', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('91f5076f-37a9-87c5-84b2-1bf0197a793d', '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', '017e1e82-fddf-7000-abc6-ea93f76a00ac', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:48.236+00', '2022-01-03 05:56:48.236+00', '2022-01-03 05:56:48.236+00', NULL, NULL, NULL, 1500000, 'tx-lowered', 'lowered', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('4a3a8279-248d-89bb-8d38-549e5158a91f', '7e2e3f49-18bb-4052-b9d5-6dcc2ffad5c4', '017e1e82-fddf-7000-abc6-ea93f76a00ac', 3, 'CONFIRMED', 'INBOUND', false, 3, 100, '2022-01-03 05:56:48.275+00', '2022-01-03 05:56:48.275+00', '2022-01-03 05:56:48.275+00', NULL, NULL, NULL, 1500000, 'tx-lowered', 'lowered', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('413f6d8d-109f-82dc-877e-2af6dff6b779', '4fabca7a-ed25-4405-ac9f-bff8b33836e2', '017e1e82-e721-7000-a8b5-8338c40ce6d9', 3, 'CONFIRMED', 'INBOUND', false, 0, 100, '2022-01-03 05:56:48.302+00', '2022-01-03 05:56:48.302+00', '2022-01-03 05:56:48.302+00', NULL, NULL, NULL, 1500000, 'backlog', 'wallet', NULL, NULL, NULL, NULL, 5, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.unread_blocks (id, chain_id, address_id, asset_id, reason, awaits_rescan, blocks, last_error, attempts, next_attempt_at, created_at) OVERRIDING SYSTEM VALUE VALUES
	(4, 'stellar', NULL, NULL, 'UNREADABLE', false, '{[2000,3000)}', 'Provider keeps no ledgers before 3000.', 0, '2022-01-03 06:06:40.277213+00', '2022-01-03 05:56:40.277213+00'),
	(6, 'model', NULL, NULL, 'CATCH_UP_DEFERRED', true, '{[41,57)}', NULL, 0, '2022-01-03 06:06:46.271741+00', '2022-01-03 05:56:46.271741+00'),
	(7, 'model', NULL, NULL, 'ADDRESS_FROM_BLOCK', false, '{[25,41)}', NULL, 0, '2022-01-03 06:06:46.285578+00', '2022-01-03 05:56:46.285578+00');

INSERT INTO public.users (username, password_hash, role, created_at) VALUES
	('admin', '$argon2id$v=19$m=19456,t=2,p=1$llUCybYaTMEChj0oQdmMrw$ZMUBkKdiIcdDBh+J36VZLUnM38/V46G5IllYMP2KqDI', 'ADMIN', '2022-01-03 05:56:24.721589+00'),
	('reader', '$argon2id$v=19$m=19456,t=2,p=1$s0wX3tqcN/XFEW0VtGLV8w$fzHad+aasa9bu1SiNhdiDOOgytS2YQgveSdk+enPAJc', 'READ', '2022-01-03 05:56:34.549384+00'),
	('operator', '$argon2id$v=19$m=19456,t=2,p=1$axCbC06PGisrz5xMsVKR3A$HsITzww/G98WAaOWFW3BWQ15s7p4SPBSI0VJ9hHG5bc', 'OPERATOR', '2022-01-03 05:56:34.59931+00');

INSERT INTO public.watched_transactions (id, seq, chain_id, tx_hash, status, version, block_height, block_hash, sender, nonce, replaced_by, error, expires_at, next_check_at, created_at, updated_at, finished_at, lease_epoch, lease_until, reference, expect, given_from, given_nonce, request, execution, paid, fee, dispute, look_until, given_inputs, since_height, given_deadline) OVERRIDING SYSTEM VALUE VALUES
	('2bc58d67-c3b8-4ea2-b3c6-3995167f0f65', 2, 'model', '0xb78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33', 'CONFIRMED', 3, 41, '0xc3defb9dfc74041662b2fd7c40982da3006aac285cf74d4b1c37549f38c20535', '0x7777777777777777777777777777777777777777', NULL, NULL, NULL, '2022-01-03 06:26:34.967557+00', '2022-01-03 05:56:36.110357+00', '2022-01-03 05:56:34.967557+00', '2022-01-03 05:56:36.010357+00', '2022-01-03 05:56:36.010357+00', NULL, NULL, NULL, NULL, NULL, NULL, '{"payment": null, "isRelayed": false}', '{"from": "0x7777777777777777777777777777777777777777", "nonce": null, "failure": null, "request": {"payment": null, "isRelayed": false}, "payments": [{"to": "0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", "from": "0x9999999999999999999999999999999999999999", "memo": null, "asset": "T", "amount": "1.5", "rawAmount": "1500000"}], "mayRunAgain": false, "otherPayees": [], "completeAssets": ["T", "ETH"], "isCancellation": false}', NULL, NULL, NULL, NULL, NULL, 40, NULL),
	('92242902-3dda-486c-9fe8-3cef9e8504c7', 3, 'model', '0xa245bc772870121b827939670a7963f51062f666d30c91ae8a2d8ffbc4da27b4', 'CONFIRMED', 2, 49, '0xadd23ff01da29711fff733dc454f7029c3640d56eb2dffdcf95c3083d6080d4b', '0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1', NULL, NULL, NULL, '2022-01-03 06:26:37.65102+00', '2022-01-03 05:56:37.795251+00', '2022-01-03 05:56:37.65102+00', '2022-01-03 05:56:37.695251+00', '2022-01-03 05:56:37.695251+00', NULL, NULL, 'withdrawal 1', '{"to": "0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5", "memo": null, "asset": "T", "amount": "0.25", "rawAmount": "250000"}', NULL, NULL, '{"payment": null, "isRelayed": false}', '{"from": "0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", "nonce": null, "failure": null, "request": {"payment": null, "isRelayed": false}, "payments": [{"to": "0xe5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5", "from": "0xa1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", "memo": null, "asset": "T", "amount": "0.25", "rawAmount": "250000"}], "mayRunAgain": false, "otherPayees": [], "completeAssets": ["T", "ETH"], "isCancellation": false}', true, '{"asset": "ETH", "amount": "0.000000000000021"}', NULL, NULL, NULL, 48, NULL),
	('da381a19-a8f0-4e93-9b03-2f924d11662a', 4, 'bitcoin', 'c85ac8c6f65a19a7baaeb10d1683b9dd3c116aac081e65fabcda4ba2001be8b5', 'CONFIRMED', 2, 5, '159974c0f53ff1c42dff1bbeb1be8ea0be36a72c4e18b786d1d9af6fd59f2db2', 'bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr', NULL, NULL, NULL, '2022-01-03 06:26:40.6191+00', '2022-01-03 05:56:40.798684+00', '2022-01-03 05:56:40.6191+00', '2022-01-03 05:56:40.698684+00', '2022-01-03 05:56:40.698684+00', NULL, NULL, NULL, NULL, NULL, NULL, '{"inputs": ["b78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33:0"], "payment": null, "isRelayed": false}', '{"from": "bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr", "nonce": null, "failure": null, "request": {"inputs": ["b78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33:0"], "payment": null, "isRelayed": false}, "payments": [{"to": "bcrt1qsy0kj864stxjgkx774n4wk3suep6cf0tx3d777", "from": "bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr", "memo": null, "asset": "BTC", "amount": "0.0006", "rawAmount": "60000"}, {"to": "bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr", "from": "bcrt1qar2yq5y88kagvk48c9c2knxwvnvsswdr0dugpr", "memo": null, "asset": "BTC", "amount": "0.00039", "rawAmount": "39000"}], "mayRunAgain": false, "otherPayees": [], "completeAssets": ["BTC"], "isCancellation": false}', NULL, '{"asset": "BTC", "amount": "0.00001"}', NULL, NULL, '["b78f1bfebf58b83d4f474ecb296defcfb923650c94c13d7665e2d73b15fcdb33:0"]', 3, NULL),
	('54cbb3e2-0ad2-48e6-9f51-7d5d78059ed5', 5, 'tron', 'bb9c7f7b3d92b502f0e312c557ba285f49542dd8f783090753fc052f22028535', 'CONFIRMED', 2, 5, '0000000000000005add0bd7c252cddad8b17d340751cc4c1a971100c1fa6c196', 'TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi', NULL, NULL, NULL, '2022-01-03 06:26:41.965586+00', '2022-01-03 05:56:42.200444+00', '2022-01-03 05:56:41.965586+00', '2022-01-03 05:56:42.100444+00', '2022-01-03 05:56:42.100444+00', NULL, NULL, NULL, NULL, NULL, NULL, '{"payment": {"to": "TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs", "memo": null, "contract": "TUSG2w5j9ooyeghB7TPYn3CLjftnaXgMro", "rawAmount": "2000000"}, "deadline": 1577836869000, "isRelayed": false}', '{"from": "TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi", "nonce": null, "failure": null, "request": {"payment": {"to": "TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs", "memo": null, "contract": "TUSG2w5j9ooyeghB7TPYn3CLjftnaXgMro", "rawAmount": "2000000"}, "deadline": 1577836869000, "isRelayed": false}, "payments": [{"to": "TNd4cEh4xvxqewPDmTmbt3iacH9JuFypPs", "from": "TXCJ338ePBvppt2RGU1MF6JF1bgx6RPkLi", "memo": null, "asset": "USDT", "amount": "2", "rawAmount": "2000000"}], "mayRunAgain": false, "otherPayees": [], "completeAssets": ["USDT"], "isCancellation": false}', true, '{"asset": "TRX", "amount": "0.345"}', NULL, NULL, NULL, 3, 1577836869000),
	('dc63663d-8fdb-4640-8c45-e17fdf1fba9f', 6, 'solana', '2wyGENVCmvvioHe1NLjGmEK2o8pE267GfCzrrRUHtj6kiB5BWCfwKhTbDi5UsszQBLSBfqUVdSZHgcsYyJpJYby6', 'CONFIRMED', 2, 4, NULL, '4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV', NULL, NULL, NULL, '2022-01-03 06:26:42.287387+00', '2022-01-03 05:56:42.446434+00', '2022-01-03 05:56:42.287387+00', '2022-01-03 05:56:42.346434+00', '2022-01-03 05:56:42.346434+00', NULL, NULL, NULL, NULL, NULL, NULL, '{"payment": {"to": "ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ", "memo": null, "contract": null, "rawAmount": "1000000000"}, "isRelayed": false}', '{"from": "4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV", "nonce": null, "failure": null, "request": {"payment": {"to": "ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ", "memo": null, "contract": null, "rawAmount": "1000000000"}, "isRelayed": false}, "payments": [{"to": "ExJxntoqpmUT5Zt1pDjeQXZJ4J4dNeZUNCdkDEXQDcLZ", "from": "4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV", "memo": null, "asset": "SOL", "amount": "1", "rawAmount": "1000000000"}], "mayRunAgain": false, "otherPayees": ["4aB1mGF1fc6rTe9qXvWcSErSZZm6xar72FZt6U1rCdgV"], "completeAssets": ["SOL", "USDC"], "isCancellation": false}', true, '{"asset": "SOL", "amount": "0.000005"}', NULL, NULL, NULL, 1, 150),
	('75529bfb-4ed0-4c7a-bbf5-f347689bc072', 7, 'model', '0x0135b58848183b48c6d9dee3cbaef4d0c06bc56cbbbee044d6f0b85b2ec610e1', 'INCLUDED', 2, 57, '0x7bb3cd2a672398c1196afa06e17f3bd06e1535ddf865e1cc5df6de4fdd30de22', NULL, NULL, NULL, NULL, '2022-01-03 06:26:45.479709+00', '2022-01-03 05:56:46.431151+00', '2022-01-03 05:56:45.479709+00', '2022-01-03 05:56:45.533654+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 56, NULL),
	('bf609d05-e2e1-41da-978e-2e76d880a70e', 8, 'model', '0x9cc400ab3f114caf817785b0ba7ddff694002ff74c0ac3c7e38f0aa62e2325e1', 'PENDING', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2022-01-03 06:26:45.501879+00', '2022-01-03 05:56:46.432237+00', '2022-01-03 05:56:45.501879+00', '2022-01-03 05:56:45.501879+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 56, NULL),
	('45a3464d-2c98-4c6a-8c3a-dba26bb16ad7', 9, 'model', '0x8151768ad5436f005b7f0ebb23440cb8a6d9a5cf39107855a4001058f1d93b0c', 'PENDING', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2022-01-03 06:26:45.535674+00', '2022-01-03 05:56:46.431151+00', '2022-01-03 05:56:45.535674+00', '2022-01-03 05:56:45.535674+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 56, NULL);

INSERT INTO public.webhook_chores (id, webhook_id, task, after_seq, through_seq, event_types) OVERRIDING SYSTEM VALUE VALUES
	(2, 'bb78da39-cc7d-41fe-8e3b-b6305413e171', 'QUEUE', 79, 88, NULL);

INSERT INTO public.webhooks (id, seq, url, event_types, disabled_reason, secret, previous_secret, previous_secret_until, fanned_out_seq, replay_seqs, failure_streak, next_probe_at, paused_until, created_at, lease_epoch, lease_until) OVERRIDING SYSTEM VALUE VALUES
	('94745f8f-766c-4c84-b84d-48dd48d9aaff', 3, 'encrypted:b57656adaec6:1hLU0F+EVCdEyGFpqb8EnE5lrWSRISaNet8a7/LrDhrdyicfWgc7QsfxXC1C+Z3NLqNnPWAWPA==', '{transfer.reverted}', 'GONE', 'encrypted:b57656adaec6:H62g4zgRigfCd31bJKTrCF8Awk3wGxq5i7h1FUnNFckaFlXjz/WSeEM9RL69d0ur+0QH3tT8u410XQfVAyWVCcosoq59ZXaXkLG/Cja2', NULL, NULL, 37, 'empty', 2, '2022-01-03 05:56:40.17933+00', '2022-01-03 05:56:37.17933+00', '2022-01-03 05:56:34.769896+00', NULL, NULL),
	('bb78da39-cc7d-41fe-8e3b-b6305413e171', 2, 'encrypted:b57656adaec6:Ng7zS0jibLjcwjE06eDiryaquKaMKhD/qYOe5X4lLv2USQZs0Gr9y1R7I4LQdfXOqM+xrUTe', NULL, NULL, 'encrypted:b57656adaec6:djJ6g7UNzSXtedynwT/4ENxdDaGnPxMsyXhTeUkVDB6+YZ1PNtqUy+4rXR8Y7rG2k12ds5Nf5oBUA7sFq4ShK2Ptat3SqjoijUTatn9X', 'encrypted:b57656adaec6:HzRwpyrXKyTFw2nK7W4i756sTREzKsuVFi2eWux2nhcPRgsNl0vkV5MVQtuCNIWNlj+ZdretuZNHFkkGFfxIqdCCWthLiOQLazO5BO7Z', '2022-01-04 05:56:34.757804+00', 88, 'empty', 2, '2022-01-03 05:56:48.325201+00', '2022-01-03 05:56:48.325201+00', '2022-01-03 05:56:34.744377+00', 90, '2022-01-03 05:57:12.662767+00');

SELECT pg_catalog.setval('public.accounts_seq_seq', 20, true);

SELECT pg_catalog.setval('public.addresses_seq_seq', 23, true);

SELECT pg_catalog.setval('public.adjustments_seq_seq', 1, true);

SELECT pg_catalog.setval('public.api_keys_seq_seq', 2, true);

SELECT pg_catalog.setval('public.assets_id_seq', 14, true);

SELECT pg_catalog.setval('public.audit_log_seq_seq', 97, true);

SELECT pg_catalog.setval('public.balance_changes_id_seq', 66, true);

SELECT pg_catalog.setval('public.events_seq_seq', 88, true);

SELECT pg_catalog.setval('public.lease_epochs', 132, true);

SELECT pg_catalog.setval('public.migrations_id_seq', 26, true);

SELECT pg_catalog.setval('public.pending_announcements_id_seq', 5, true);

SELECT pg_catalog.setval('public.pending_rewinds_id_seq', 2, true);

SELECT pg_catalog.setval('public.postings_seq_seq', 5, true);

SELECT pg_catalog.setval('public.reconciliations_seq_seq', 3, true);

SELECT pg_catalog.setval('public.sync_runs_seq_seq', 11, true);

SELECT pg_catalog.setval('public.unread_blocks_id_seq', 7, true);

SELECT pg_catalog.setval('public.watched_transactions_seq_seq', 9, true);

SELECT pg_catalog.setval('public.webhook_chores_id_seq', 2, true);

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

ALTER TABLE ONLY public.adjustments
    ADD CONSTRAINT adjustments_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.adjustments
    ADD CONSTRAINT adjustments_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.asset_catch_ups
    ADD CONSTRAINT asset_catch_ups_pkey PRIMARY KEY (chain_id, revision, from_block);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_chain_id_symbol_key UNIQUE (chain_id, symbol);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.balance_changes
    ADD CONSTRAINT balance_changes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.balances
    ADD CONSTRAINT balances_pkey PRIMARY KEY (asset_id, address);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_pkey PRIMARY KEY (address_id, asset_id);

ALTER TABLE ONLY public.chain_blocks
    ADD CONSTRAINT chain_blocks_pkey PRIMARY KEY (chain_id, height);

ALTER TABLE ONLY public.chains
    ADD CONSTRAINT chains_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.decoded_blocks
    ADD CONSTRAINT decoded_blocks_pkey PRIMARY KEY (chain_id, asset_ids, height, hash);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_event_seq_key UNIQUE (webhook_id, event_seq);

ALTER TABLE ONLY public.dismissed_blocks
    ADD CONSTRAINT dismissed_blocks_pkey PRIMARY KEY (chain_id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.feed_horizon
    ADD CONSTRAINT feed_horizon_pkey PRIMARY KEY (singleton);

ALTER TABLE ONLY public.follower_leases
    ADD CONSTRAINT follower_leases_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.hold_leases
    ADD CONSTRAINT hold_leases_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.lowest_from_blocks
    ADD CONSTRAINT lowest_from_blocks_pkey PRIMARY KEY (chain_id);

ALTER TABLE ONLY public.pending_announcements
    ADD CONSTRAINT pending_announcements_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.pending_rewinds
    ADD CONSTRAINT pending_rewinds_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (tx_hash, address, asset_id, kind);

ALTER TABLE ONLY public.provider_failures
    ADD CONSTRAINT provider_failures_pkey PRIMARY KEY (chain_id, address_id);

ALTER TABLE ONLY public.provider_holds
    ADD CONSTRAINT provider_holds_pkey PRIMARY KEY (chain_id);

ALTER TABLE ONLY public.reconciliation_items
    ADD CONSTRAINT reconciliation_items_pkey PRIMARY KEY (reconciliation_id, seq, asset_id);

ALTER TABLE ONLY public.reconciliation_schedules
    ADD CONSTRAINT reconciliation_schedules_pkey PRIMARY KEY (chain_id);

ALTER TABLE ONLY public.reconciliations
    ADD CONSTRAINT reconciliations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reconciliations
    ADD CONSTRAINT reconciliations_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.reported_transfers
    ADD CONSTRAINT reported_transfers_pkey PRIMARY KEY (tx_hash, address, asset_id, event_index);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);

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

ALTER TABLE ONLY public.unread_blocks
    ADD CONSTRAINT unread_blocks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (username);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_tx_hash_chain_id_key UNIQUE (tx_hash, chain_id);

ALTER TABLE ONLY public.webhook_chores
    ADD CONSTRAINT webhook_chores_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_seq_key UNIQUE (seq);

CREATE INDEX accounts_being_erased ON public.accounts USING btree (id) WHERE (erasing_after_seq IS NOT NULL);

CREATE INDEX accounts_with_capitals ON public.accounts USING btree (lower(external_ref)) WHERE (external_ref <> lower(external_ref));

CREATE INDEX address_readers_by_run ON public.address_readers USING btree (run_id);

CREATE INDEX addresses_by_account ON public.addresses USING btree (account_id, seq);

CREATE INDEX addresses_by_chain ON public.addresses USING btree (chain_id, seq);

CREATE INDEX addresses_by_former_account ON public.addresses USING gin (former_accounts jsonb_path_ops) WHERE (former_accounts IS NOT NULL);

CREATE INDEX addresses_disabled ON public.addresses USING btree (chain_id, seq) WHERE (disabled_from IS NOT NULL);

CREATE INDEX addresses_to_sync ON public.addresses USING btree (chain_id, next_sync_at) WHERE ((next_sync_at IS NOT NULL) AND (disabled_from IS NULL));

CREATE INDEX addresses_with_capitals ON public.addresses USING btree (lower(address)) WHERE (address <> lower(address));

CREATE INDEX adjustments_by_address ON public.adjustments USING btree (address, asset_id);

CREATE INDEX audit_log_by_action ON public.audit_log USING btree (action, at, seq);

CREATE INDEX audit_log_by_actor ON public.audit_log USING btree (actor, at, seq);

CREATE INDEX audit_log_by_target ON public.audit_log USING btree (target_id, at, seq);

CREATE INDEX audit_log_by_time ON public.audit_log USING btree (at, seq);

CREATE INDEX balances_by_amount ON public.balances USING btree (asset_id, amount, address);

CREATE INDEX balances_opened ON public.balances USING btree (asset_id, opening_height, address) WHERE (opening_height IS NOT NULL);

CREATE INDEX deliveries_by_transfer ON public.deliveries USING btree (transfer_id);

CREATE INDEX deliveries_dead ON public.deliveries USING btree (webhook_id, event_seq) WHERE (status = 'DEAD'::text);

CREATE INDEX deliveries_to_retry ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE ((status = 'PENDING'::text) AND (tries > 0));

CREATE INDEX deliveries_untried ON public.deliveries USING btree (webhook_id, next_attempt_at, event_seq) WHERE ((status = 'PENDING'::text) AND (tries = 0));

CREATE INDEX events_by_time ON public.events USING brin (created_at);

CREATE INDEX postings_by_account ON public.postings USING btree (account_id, asset_id, block_time, seq);

CREATE INDEX postings_by_address ON public.postings USING btree (address_id, asset_id, block_time, seq);

CREATE INDEX postings_by_height ON public.postings USING btree (asset_id, block_height);

CREATE INDEX postings_by_time ON public.postings USING btree (asset_id, block_time, seq);

CREATE INDEX reconciliations_by_chain ON public.reconciliations USING btree (chain_id, seq);

CREATE UNIQUE INDEX reconciliations_unfinished ON public.reconciliations USING btree (chain_id, status) WHERE (finished_at IS NULL);

CREATE INDEX reported_transfers_refused ON public.reported_transfers USING btree (address) WHERE (refusal IS NOT NULL);

CREATE INDEX sessions_by_user ON public.sessions USING btree (username, expires_at);

CREATE INDEX sync_run_addresses_by_status ON public.sync_run_addresses USING btree (run_id, status, chain_id, seq);

CREATE INDEX sync_runs_by_status ON public.sync_runs USING btree (status, seq);

CREATE INDEX sync_runs_by_target ON public.sync_runs USING btree (target_id, seq);

CREATE INDEX sync_runs_due ON public.sync_runs USING btree (automatic, next_attempt_at) WHERE (finished_at IS NULL);

CREATE INDEX sync_runs_finished ON public.sync_runs USING btree (finished_at) WHERE (finished_at IS NOT NULL);

CREATE INDEX sync_runs_not_routine ON public.sync_runs USING btree (seq) WHERE ((NOT automatic) OR (purpose <> 'SCHEDULED'::text) OR (target_type <> 'ADDRESS'::text));

CREATE UNIQUE INDEX sync_runs_one_active ON public.sync_runs USING btree (target_type, target_id, ((purpose = 'CATCH_UP'::text))) WHERE (finished_at IS NULL);

CREATE INDEX transfers_by_account ON public.transfers USING btree (account_id, asset_id, status, direction, block_time, id);

CREATE INDEX transfers_by_address ON public.transfers USING btree (address_id, asset_id, status, direction, block_time, id);

CREATE INDEX transfers_by_height ON public.transfers USING btree (asset_id, block_height);

CREATE INDEX transfers_by_kind ON public.transfers USING btree (asset_id, status, direction, block_time, id, block_height);

CREATE INDEX transfers_held ON public.transfers USING btree (asset_id, next_check_at) WHERE (hold IS NOT NULL);

CREATE INDEX transfers_historical_by_address ON public.transfers USING btree (address_id, block_height, id) WHERE historical;

CREATE INDEX transfers_historical_by_asset ON public.transfers USING btree (asset_id, block_height, id) WHERE historical;

CREATE UNIQUE INDEX transfers_live_key ON public.transfers USING btree (tx_hash, address, asset_id, event_index) WHERE (status <> 'REVERTED'::public.transfer_status);

CREATE INDEX transfers_reverted ON public.transfers USING btree (tx_hash) WHERE (status = 'REVERTED'::public.transfer_status);

CREATE INDEX transfers_with_capitals ON public.transfers USING btree (lower(tx_hash)) WHERE (tx_hash <> lower(tx_hash));

CREATE INDEX unread_blocks_by_address ON public.unread_blocks USING btree (address_id);

CREATE UNIQUE INDEX unread_blocks_key ON public.unread_blocks USING btree (chain_id, COALESCE((address_id)::text, ''::text), COALESCE(asset_id, 0), reason, awaits_rescan);

CREATE INDEX watched_transactions_by_chain ON public.watched_transactions USING btree (chain_id, seq);

CREATE INDEX watched_transactions_by_reference ON public.watched_transactions USING btree (reference, seq) WHERE (reference IS NOT NULL);

CREATE INDEX watched_transactions_by_replacement ON public.watched_transactions USING btree (replaced_by) WHERE (replaced_by IS NOT NULL);

CREATE INDEX watched_transactions_by_status ON public.watched_transactions USING btree (status, seq);

CREATE INDEX watched_transactions_due ON public.watched_transactions USING btree (chain_id, next_check_at) WHERE (finished_at IS NULL);

CREATE INDEX watched_transactions_finished ON public.watched_transactions USING btree (finished_at) WHERE (finished_at IS NOT NULL);

CREATE INDEX watched_transactions_still_looked_for ON public.watched_transactions USING btree (chain_id, look_until) WHERE (look_until IS NOT NULL);

CREATE TRIGGER journal_deletes AFTER DELETE ON public.adjustments REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_adjustments();

CREATE TRIGGER journal_deletes AFTER DELETE ON public.postings REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_postings();

CREATE TRIGGER journal_deletes AFTER DELETE ON public.transfers REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_transfers();

CREATE TRIGGER journal_inserts AFTER INSERT ON public.adjustments REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_adjustments();

CREATE TRIGGER journal_inserts AFTER INSERT ON public.postings REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_postings();

CREATE TRIGGER journal_inserts AFTER INSERT ON public.transfers REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_transfers();

CREATE TRIGGER journal_updates AFTER UPDATE ON public.adjustments REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_adjustments();

CREATE TRIGGER journal_updates AFTER UPDATE ON public.postings REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_postings();

CREATE TRIGGER journal_updates AFTER UPDATE ON public.transfers REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.journal_transfers();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.accounts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.address_readers FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.addresses FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.assets FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.bridge_positions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.chain_blocks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.chains FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.deliveries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.feed_horizon FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.provider_holds FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.sync_run_addresses FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.sync_run_cursors FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.sync_runs FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.transfers FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.users FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.watched_transactions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

CREATE TRIGGER refuse_older_releases BEFORE INSERT OR DELETE OR UPDATE ON public.webhooks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_releases();

ALTER TABLE ONLY public.addresses
    ADD CONSTRAINT addresses_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.asset_catch_ups
    ADD CONSTRAINT asset_catch_ups_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_address_id_fkey FOREIGN KEY (address_id) REFERENCES public.addresses(id);

ALTER TABLE ONLY public.bridge_positions
    ADD CONSTRAINT bridge_positions_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);

ALTER TABLE ONLY public.chain_blocks
    ADD CONSTRAINT chain_blocks_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.pending_announcements
    ADD CONSTRAINT pending_announcements_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.pending_rewinds
    ADD CONSTRAINT pending_rewinds_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.provider_failures
    ADD CONSTRAINT provider_failures_address_id_fkey FOREIGN KEY (address_id) REFERENCES public.addresses(id);

ALTER TABLE ONLY public.provider_failures
    ADD CONSTRAINT provider_failures_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.provider_holds
    ADD CONSTRAINT provider_holds_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_username_fkey FOREIGN KEY (username) REFERENCES public.users(username) ON DELETE CASCADE;

ALTER TABLE ONLY public.sync_run_addresses
    ADD CONSTRAINT sync_run_addresses_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.sync_runs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sync_run_cursors
    ADD CONSTRAINT sync_run_cursors_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.sync_runs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.unread_blocks
    ADD CONSTRAINT unread_blocks_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);

ALTER TABLE ONLY public.unread_blocks
    ADD CONSTRAINT unread_blocks_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);

ALTER TABLE ONLY public.watched_transactions
    ADD CONSTRAINT watched_transactions_chain_id_fkey FOREIGN KEY (chain_id) REFERENCES public.chains(id);
