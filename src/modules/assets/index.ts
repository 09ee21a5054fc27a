export { AssetListing } from './asset-listing';
export { AssetsModule } from './assets.module';
